import { onlyKeys, positive, whole } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import { ABSENT_FRAME } from '../../features/input/index.js';
import { checkAllowed, isWellFormed } from '../events.js';
import type { Hello, InputMessage, Rules } from '../protocol.js';
import { ClientMessage, encode, LIMITS, PROTOCOL, parse, readFrame, validated } from '../protocol.js';
import { findMismatch } from '../rules.js';
import type { SeatStatus, ServerOptions } from '../types.js';
import { Decider, Seat } from './decider.js';
import { HashCheck } from './hash-check.js';
import { type Link, Member, malformed, Refusal } from './member.js';
import { Newcomers } from './newcomers.js';
import { Referee } from './referee.js';

const PATIENCE_MILLISECONDS = 500;
const HELLO_MILLISECONDS = 30_000;
/** How long a seat is kept for a player who is not heard. */
export const HOLD_MILLISECONDS = 30_000;
/** A hello can cost the server a save, so it counts as this many messages. */
const HELLO_MESSAGES = 100;
/** A client that has missed more gets a save, which is quicker than playing those steps. */
const RESUME_SECONDS = 10;

/** What a transport calls for one connection. */
export interface Client {
  receive(bytes: Uint8Array): void;
  /** The connection has dropped. Its seat is kept for a while. */
  disconnect(): void;
  /** The transport has dropped it for going past a limit. Its seat is free at once. */
  expel(): void;
}

interface Running {
  readonly decider: Decider;
  readonly hashes: HashCheck;
  readonly newcomers: Newcomers;
}

export function checkServerOptions(options: ServerOptions): void {
  const { referee, allow, startWith = 1, patience = 1 } = options;
  onlyKeys(options, ['referee', 'allow', 'startWith', 'patience'], 'The server');
  if (referee !== undefined && typeof referee !== 'function')
    throw new TickstageError('The referee of the server must be a function that makes a game.');
  if (allow && !referee) throw new TickstageError('The "allow" of the server needs a "referee".');
  checkAllowed(allow ?? {});
  whole(startWith, 'The startWith of the server', 1);
  positive(patience, 'The patience of the server');
}

/** The server's part in one match, whatever carries its messages. It knows the time only from `advance`. */
export class Authority {
  readonly referee: Referee | undefined;
  private readonly members = new Set<Member>();
  private readonly patience: number;
  private rules: Rules | undefined;
  private seats: Seat[] = [];
  private firstStep = 0;
  private startWith: number | undefined;
  private running: Running | undefined;
  private toldSeats = '';
  private now = 0;

  /** `isPeer` is for one that player 0 runs. Its time stops with that page, so it can judge nobody's rate. */
  constructor(
    options: ServerOptions,
    private readonly isPeer = false,
  ) {
    checkServerOptions(options);
    this.patience = options.patience ?? PATIENCE_MILLISECONDS;
    this.startWith = options.startWith;
    this.referee = options.referee && new Referee(options.referee(), options.allow ?? {});
    if (this.referee) this.setRules(this.referee.rules, this.referee.first.step);
  }

  get hasRules(): boolean {
    return this.rules !== undefined;
  }

  /** Whether a player is there, or may come back. */
  get holdsSeats(): boolean {
    return this.seats.some(({ key }) => key !== undefined);
  }

  connect(link: Link): Client {
    const member = new Member(link, this.now);
    this.members.add(member);
    return {
      receive: (bytes) => {
        try {
          if (this.members.has(member)) this.receive(member, bytes);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          this.drop(member, error);
        }
      },
      disconnect: () => this.remove(member, this.running !== undefined),
      expel: () => this.remove(member, false),
    };
  }

  advance(milliseconds: number): void {
    this.now += milliseconds;
    const { now, running } = this;
    for (const member of this.members) {
      if (member.attempt === undefined && now - member.heardAt > HELLO_MILLISECONDS)
        this.drop(member, malformed('it has not said hello'));
    }
    if (!running) return;
    const { decider, hashes, newcomers } = running;
    decider.advance(milliseconds, now);
    this.tellTurns();
    this.tellSeats();
    this.catchUpReferee(running);
    hashes.advance(decider.log.complete, now);
    newcomers.advance(now);
  }

  /** Ends the match, and tells every client why. */
  close(code: string, message: string): void {
    const members = [...this.members];
    this.members.clear();
    for (const member of members) this.drop(member, new Refusal(code, message));
    this.running = undefined;
    this.referee?.game.dispose();
  }

  private receive(member: Member, bytes: Uint8Array): void {
    const { running, now } = this;
    const tooLarge = (limit: number): Refusal =>
      new Refusal('too-large', `The server has dropped this client: a message may have ${limit} bytes.`);
    const limit = member.owes.size > 0 ? LIMITS.uploadBytes : LIMITS.messageBytes;
    if (bytes.length > limit) throw tooLarge(limit);
    this.charge(member, 1);
    const data = parse(bytes) as Partial<Hello> | undefined;
    if (data?.type === 'hello' && data.protocol !== PROTOCOL)
      throw new Refusal('other-version', 'This game was built with another version of Tickstage than the server.');
    if (bytes.length > LIMITS.messageBytes && !member.owes.has(data?.type as 'save'))
      throw tooLarge(LIMITS.messageBytes);
    const message = validated(ClientMessage, data);
    if (!message) throw malformed('it has sent a malformed message');
    if (Array.isArray(message)) this.takeInput(member, message);
    else if (message.type === 'hello') this.greet(member, message);
    else if (message.type === 'bye') this.drop(member);
    else if (message.type === 'ping') member.send({ type: 'pong', tick: message.tick });
    else if (!running || member.attempt === undefined) throw malformed(`it has sent ${message.type} before the start`);
    else if (message.type === 'hashes') {
      this.catchUpReferee(running);
      running.hashes.take(member, message.from, message.hashes, running.decider.log.complete, now);
    } else if (!member.owes.delete(message.type)) throw malformed(`nobody has asked for its ${message.type}`);
    else if (message.type === 'save') running.newcomers.take(message.step, message.save);
    else running.hashes.takeEvidence(member, message.step, message);
  }

  private charge(member: Member, messages: number): void {
    const perSecond = (this.rules?.stepsPerSecond ?? 0) + LIMITS.extraMessagesPerSecond;
    if (!this.isPeer) member.charge(messages, this.now, perSecond);
    member.heardAt = this.now;
    if (member.player !== undefined) this.seats[member.player].heardAt = this.now;
  }

  /** The message does not say whose input it is, so a client can send only its own. */
  private takeInput(member: Member, [step, frame, event]: InputMessage): void {
    const { running, rules } = this;
    if (!running || !rules || !member.isStarted || member.player === undefined)
      throw malformed('it has sent input, and is not playing');
    if (step <= member.lastInput) throw malformed(`it has sent step ${step} after step ${member.lastInput}`);
    if (frame && frame[0].length > rules.actions.length) throw malformed('it has sent more actions than the game has');
    if (event && !rules.allow.includes(event[0]))
      throw new Refusal('event-refused', `The server has dropped this client: the game does not allow "${event[0]}".`);
    if (event && !isWellFormed(event)) throw malformed(`its event "${event[0]}" is malformed`);
    member.lastInput = step;
    running.decider.take(member.player, step, frame ? readFrame(frame) : undefined, event, this.now);
    if (running.decider.isUrgent) this.tellTurns();
  }

  private setRules(rules: Rules, firstStep: number): void {
    this.rules = rules;
    this.firstStep = firstStep;
    this.seats = Array.from({ length: rules.players }, () => new Seat());
  }

  private greet(member: Member, hello: Hello): void {
    const { attempt, rules, step, resumes, key } = hello;
    if (attempt === member.attempt) return;
    this.charge(member, HELLO_MESSAGES);
    if (!this.rules) this.setRules(rules, step);
    const mismatch = findMismatch(this.rules as Rules, rules);
    if (mismatch) throw new Refusal('other-version', mismatch);
    if (!this.running && resumes) throw new Refusal('match-over', 'The match that this game was in is over.');
    if (!this.running && step !== this.firstStep) {
      const message = `This game is at step ${step}, and the match starts at step ${this.firstStep}. Make a new game.`;
      throw new Refusal('other-step', message);
    }
    if (member.attempt === undefined) member.player = this.findSeat(hello);
    Object.assign(member, { attempt, isStarted: false, lastInput: -1, lastHash: -1 });
    const seat = member.player === undefined ? undefined : this.seats[member.player];
    const events = seat?.key === key ? seat.eventsHeard : null;
    if (seat) this.occupy(seat, member, key);
    this.startWith ??= hello.startWith;
    member.send({ type: 'welcome', attempt, player: member.player ?? null, events });
    if (this.running) this.admitLate(member, hello, this.running);
    else if (this.seats.filter(({ member }) => member).length >= Math.min(this.startWith, rules.players)) this.begin();
    this.toldSeats = '';
    this.tellSeats();
  }

  private findSeat({ seat: wanted, key }: Hello): number | undefined {
    const { seats, now } = this;
    if (wanted === 'spectator') {
      const others = [...this.members].filter(({ attempt, player }) => attempt !== undefined && player === undefined);
      if (others.length < LIMITS.spectators) return undefined;
      throw new Refusal('full', `The match has ${LIMITS.spectators} spectators, and takes no more.`);
    }
    const hold = this.isPeer ? this.patience : HOLD_MILLISECONDS;
    const candidates = wanted === 'any' ? seats : seats.slice(wanted, wanted + 1);
    const seat =
      seats.find((each) => each.key === key) ??
      candidates.find((each) => each.key === undefined) ??
      candidates.find((each) => now - each.heardAt > hold);
    if (seat) return seats.indexOf(seat);
    throw new Refusal('full', wanted === 'any' ? 'The match is full.' : `The seat of player ${wanted} is taken.`);
  }

  private occupy(seat: Seat, member: Member, key: string): void {
    const before = seat.member;
    if (seat.key !== key) Object.assign(seat, { key, events: [], eventsHeard: 0, frame: ABSENT_FRAME });
    Object.assign(seat, { member, heardAt: this.now, isAway: true });
    if (before && before !== member) this.drop(before, new Refusal('replaced', 'Another client has taken this seat.'));
  }

  private begin(): void {
    const { members, seats, firstStep, referee } = this;
    const decider = new Decider(seats, firstStep, (this.rules as Rules).stepsPerSecond, this.patience, this.now);
    const hashes = new HashCheck(members, firstStep, referee);
    const newcomers = new Newcomers({
      log: decider.log,
      referee,
      donors: () =>
        seats
          .toSorted((a, b) => Number(a.isAway) - Number(b.isAway))
          .flatMap(({ member }) => (member?.isStarted ? member : [])),
      start: (member, step, save) => this.start(member, step, save),
      drop: (member, refusal) => this.drop(member, refusal),
    });
    this.running = { decider, hashes, newcomers };
    if (referee) hashes.takeReferees(firstStep, referee.first.check);
    for (const member of members) if (member.attempt !== undefined) this.start(member, firstStep);
  }

  private admitLate(member: Member, { step, resumes, rules }: Hello, { decider: { log }, newcomers }: Running): void {
    const canResume = resumes && step >= log.first && step <= log.complete;
    newcomers.waiting.delete(member);
    if (canResume && log.complete - step <= RESUME_SECONDS * rules.stepsPerSecond) this.start(member, step);
    // Nothing has been played yet, and perhaps nobody has a world to give.
    else if (!resumes && log.complete === this.firstStep && step === this.firstStep) this.start(member, step);
    else newcomers.waiting.set(member, { since: this.now, resumeAt: canResume ? step : undefined });
  }

  private start(member: Member, step: number, save?: string): void {
    const { clock, log } = (this.running as Running).decider;
    this.tellTurns();
    Object.assign(member, { isStarted: true, lastHash: -1 });
    member.send({ type: 'start', attempt: member.attempt as number, step, save, clock, turns: log.since(step) });
  }

  private catchUpReferee({ decider, hashes }: Running): void {
    this.referee?.catchUp(decider.log, ({ step, check }) => hashes.takeReferees(step, check));
  }

  private tellTurns(): void {
    const decider = this.running?.decider;
    if (!decider?.news.length) return;
    const bytes = encode([decider.clock, ...decider.news]);
    decider.news = [];
    decider.isUrgent = false;
    for (const member of this.members) if (member.isStarted) member.link.send(bytes);
  }

  private tellSeats(): void {
    const seats = this.seats.map(({ key, isAway }): SeatStatus => {
      if (key === undefined) return 'empty';
      return this.running && isAway ? 'away' : 'present';
    });
    if (String(seats) === this.toldSeats) return;
    this.toldSeats = String(seats);
    for (const member of this.members) if (member.attempt !== undefined) member.send({ type: 'seats', seats });
  }

  private drop(member: Member, refusal?: Refusal): void {
    if (refusal) member.send({ type: 'close', code: refusal.code, message: refusal.message });
    this.remove(member, false);
    member.link.close();
  }

  private remove(member: Member, keepsSeat: boolean): void {
    if (!this.members.delete(member)) return;
    this.running?.newcomers.waiting.delete(member);
    const seat = this.seats.find((each) => each.member === member);
    if (!seat) return;
    Object.assign(seat, { member: undefined, isAway: true }, !keepsSeat && { key: undefined });
    this.tellSeats();
  }
}
