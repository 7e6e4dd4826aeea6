import { BehaviorSubject, type Observable, Subject } from 'rxjs';
import type { Game } from '../api/game.js';
import type { Untyped } from '../api/game-types.js';
import { TickstageError } from '../base/errors.js';
import { Recorder } from '../drivers/recorder.js';
import { type DetachedInput, detachInput } from '../features/input/index.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
import { ConfirmedView } from './confirmed.js';
import { type Arrival, Connection } from './connection.js';
import { Desync } from './desync.js';
import { type PageEvent, writeEvent } from './events.js';
import { type Settings, settingsOf } from './options.js';
import { Outbox } from './outbox.js';
import { Pace, spectatorSteps } from './pace.js';
import { PageEdits } from './page-edits.js';
import { hostPeers, joinPeers } from './peers.js';
import { Prediction } from './prediction.js';
import type { InputMessage, Rules, ServerMessage, WireTurn } from './protocol.js';
import { encode, LIMITS, PROTOCOL, readFrame, shortened, writeFrame } from './protocol.js';
import { checkCanRollBack, exactSnapshot, rulesOf } from './rules.js';
import { Simulation } from './simulation.js';
import { SoundLedger } from './sounds.js';
import { tryStreams } from './stream-trial.js';
import type { Match, MatchOptions, MatchStats, MatchStatus, Rollback, SeatStatus } from './types.js';

/** Ticks between two pings, two lists of hashes, or two tries of a hello. */
const CHORE_TICKS = 15;
const MAX_HASHES = 256;
const SILENCE_SECONDS = 30;
/** A machine that is further behind asks for a save, which is quicker than playing those steps. */
const FAR_BEHIND_SECONDS = 15;

/** `Match` documents each public member. */
class NetMatch implements Match {
  player: number | undefined;
  private readonly statuses = new BehaviorSubject<MatchStatus>('connecting');
  private readonly seatLists: BehaviorSubject<readonly SeatStatus[]>;
  private readonly rollbacks = new Subject<Rollback>();
  private readonly errors = new Subject<TickstageError>();
  readonly status$ = this.statuses.asObservable();
  readonly rollbacks$ = this.rollbacks.asObservable();
  readonly errors$ = this.errors.asObservable();
  readonly seats$: Observable<readonly SeatStatus[]>;
  readonly confirmed$: Match['confirmed$'];

  private readonly devices: DetachedInput;
  private readonly simulation: Simulation;
  private readonly view: ConfirmedView;
  private readonly sounds: SoundLedger;
  private readonly edits: PageEdits;
  private readonly connection: Connection;
  private readonly advanceHost: ((milliseconds: number) => void) | undefined;
  private readonly pace = new Pace();
  private readonly outbox = new Outbox();
  private readonly counts = { rollbacks: 0, replayedSteps: 0, lastRollback: 0, waits: 0 };
  private readonly unheard: TickstageError[] = [];
  private readonly forgetGame: () => void;
  private prediction: Prediction | undefined;
  private hashes: { from: number; hashes: (number | null)[] } = { from: 0, hashes: [] };
  /** The hello that was said last, and how far the server has answered it. */
  private attempt = 0;
  private link: 'down' | 'greeting' | 'welcomed' | 'started' = 'greeting';
  private heardAt = 0;
  /** When it last asked for a save, because it was far behind. */
  private askedAt = -Infinity;
  private isTicking = false;
  /** A subscriber has left in the middle of a tick, which still needs the game. */
  private isLeaving = false;

  constructor(
    private readonly world: World,
    private readonly settings: Settings,
    private readonly rules: Rules,
  ) {
    const { transport, seat, allow, pointer } = settings;
    this.player = typeof seat === 'number' ? seat : undefined;
    this.devices = detachInput(world.game, { player: this.player, pointer });
    const reach = settings.maxRollback + FAR_BEHIND_SECONDS * rules.stepsPerSecond;
    this.edits = new PageEdits(world, reach);
    this.simulation = new Simulation(world, allow, {
      edits: this.edits,
      send: (event) => this.queue(event),
      replacedWorld: () => this.end(worldReplaced()),
    });
    this.sounds = new SoundLedger(world.audio, this.simulation, this.edits, reach);
    this.view = new ConfirmedView(
      this.simulation,
      () => this.prediction && [this.prediction.latest, this.prediction.step === this.confirmedStep],
    );
    this.confirmed$ = this.view.steps.asObservable();
    this.seatLists = new BehaviorSubject<readonly SeatStatus[]>(Array(rules.players).fill('empty'));
    this.seats$ = this.seatLists.asObservable();
    const host = !transport.hasServer && seat === 0 ? hostPeers(transport) : undefined;
    this.advanceHost = host?.advance;
    this.connection = new Connection(transport.hasServer ? transport : (host?.transport ?? joinPeers(transport)));
    this.forgetGame = world.hooks.on('dispose', () => this.leave());
    this.sayHello();
  }

  get game() {
    return this.world.game;
  }
  get key() {
    return this.settings.key;
  }
  get isSpectator() {
    return this.settings.seat === 'spectator';
  }
  get input() {
    return this.devices.input;
  }
  get status() {
    return this.statuses.value;
  }
  get seats() {
    return this.seatLists.value;
  }
  get confirmedStep() {
    return this.prediction?.confirmed ?? this.world.clock.stepCount;
  }
  get stats(): MatchStats {
    const { bytesSent, bytesReceived } = this.connection;
    const ping = Math.round((this.pace.roundTrip * 1000) / this.rules.stepsPerSecond);
    return { ping, ...this.counts, bytesSent, bytesReceived };
  }

  select<Value>(selector: (game: Untyped) => Value, equals?: (a: Value, b: Value) => boolean): Observable<Value> {
    return this.view.select(selector, equals);
  }
  tag$(name: string) {
    return this.view.tag$(name);
  }

  export(): string {
    if (this.prediction) return this.prediction.history.export();
    throw new TickstageError('There is nothing to export: the match has not started.');
  }

  tick({ draw = true } = {}): void {
    if (this.isTicking) throw new TickstageError('match.tick cannot run inside another tick.');
    this.world.stepper.forbidInStep('match.tick');
    this.isTicking = true;
    try {
      if (this.status !== 'ended') this.run(draw);
    } catch (error) {
      // The world may be half way through a rollback.
      this.end(error instanceof TickstageError ? error : undefined);
      if (!(error instanceof TickstageError)) throw error;
    } finally {
      this.isTicking = false;
      if (this.isLeaving) this.leave();
    }
    if (this.unheard.length > 0) throw this.unheard.shift();
    this.world.runtime.faults.throwUnheard();
  }

  leave(): void {
    if (this.world.match !== this) return;
    this.isLeaving = this.isTicking;
    if (this.isTicking) return;
    this.world.match = undefined;
    this.sounds.dispose();
    this.edits.dispose();
    this.simulation.stop();
    this.devices.attach();
    this.forgetGame();
    this.world.hooks.emit('match');
    this.end();
  }

  private end(error?: TickstageError): void {
    if (this.status === 'ended') return;
    if (this.link !== 'down') this.connection.send({ type: 'bye' });
    this.link = 'down';
    this.connection.close();
    this.statuses.next('ended');
    if (error) this.report(error);
    for (const subject of [this.statuses, this.seatLists, this.rollbacks, this.errors, this.view.steps])
      subject.complete();
  }

  private report(error: TickstageError): void {
    if (this.errors.observed) this.errors.next(error);
    else this.unheard.push(error);
  }

  private setStatus(status: MatchStatus): void {
    if (this.status !== status && this.status !== 'ended') this.statuses.next(status);
  }

  private queue(event: PageEvent): void {
    if (this.isSpectator) throw new TickstageError('A spectator cannot send events.', { code: 'event-refused' });
    const wire = writeEvent(event, this.settings.allow);
    if (this.status !== 'ended') this.outbox.add(wire);
  }

  private sayHello(): void {
    const { key, seat, startWith } = this.settings;
    const { attempt, rules, confirmedStep: step } = this;
    const hello = { attempt, key, seat: this.player ?? seat, rules, startWith, step, resumes: !!this.prediction };
    this.link = 'greeting';
    this.connection.send({ type: 'hello', protocol: PROTOCOL, ...hello });
  }

  private sayHelloAgain(): void {
    this.attempt++;
    this.sayHello();
  }

  private run(draw: boolean): void {
    const { connection, rules } = this;
    const ticks = ++connection.ticks;
    this.advanceHost?.(1000 / rules.stepsPerSecond);
    for (const arrival of connection.take()) if (this.status !== 'ended') this.hear(arrival);
    if (this.status === 'ended') return;
    if (this.status !== 'connecting' && ticks - this.heardAt > SILENCE_SECONDS * rules.stepsPerSecond)
      throw new TickstageError(`The match has been silent for ${SILENCE_SECONDS} s.`, { code: 'connection-lost' });
    if (this.link === 'started' && this.prediction) this.play(this.prediction, draw);
    // What is pressed while nobody plays is not kept for later.
    else this.devices.read();
    if (ticks % CHORE_TICKS === 1) this.doChores();
  }

  private doChores(): void {
    const { connection, link, prediction } = this;
    if (link === 'greeting') this.sayHello();
    if (link !== 'down') connection.send({ type: 'ping', tick: connection.ticks });
    if (link !== 'started' || !prediction) return;
    const { from, hashes } = this.hashes;
    const batch = hashes.splice(0, MAX_HASHES);
    this.hashes.from += batch.length;
    if (batch.some((hash) => hash !== null)) connection.send({ type: 'hashes', from, hashes: batch });
    const far = FAR_BEHIND_SECONDS * this.rules.stepsPerSecond;
    if (prediction.log.complete - prediction.step <= far || connection.ticks < this.askedAt + far) return;
    this.askedAt = connection.ticks;
    this.sayHelloAgain();
  }

  private hear({ what, tick }: Arrival): void {
    const { connection, prediction } = this;
    this.heardAt = connection.ticks;
    if (Array.isArray(what)) {
      const [clock, ...turns] = what;
      if (this.link === 'started') this.takeTurns(clock, turns);
      return;
    }
    switch (what.type) {
      case 'failed':
      case 'close':
        this.link = 'down';
        throw what.type === 'failed' ? what.error : new TickstageError(what.message, { code: what.code });
      case 'dropped':
        this.link = 'down';
        this.setStatus('reconnecting');
        break;
      case 'connected':
        if (this.link === 'down') this.sayHelloAgain();
        break;
      case 'welcome':
        if (what.attempt === this.attempt) this.takeSeat(what);
        break;
      case 'start':
        if (what.attempt === this.attempt) this.start(what);
        break;
      case 'seats':
        this.seatLists.next(what.seats);
        break;
      case 'pong':
        this.pace.hearPong(Math.max(0, tick - what.tick));
        break;
      case 'needSave': {
        const save = { type: 'save', step: 0, ...prediction?.history.save() } as const;
        connection.send(encode(save).length <= LIMITS.uploadBytes ? save : { type: 'save', step: 0 });
        break;
      }
      case 'needEvidence':
        connection.send({ type: 'evidence', step: what.step, ...prediction?.history.evidence(what.step) });
        break;
      case 'desync':
        this.report(new Desync(this.game, what.step, what.isFirst, what.sides));
    }
  }

  private takeSeat({ player, events }: Extract<ServerMessage, { type: 'welcome' }>): void {
    this.player = this.world.checkPlayer(player ?? undefined);
    this.world.cameras.showFor(this.player);
    this.outbox.resume(events);
    this.link = 'welcomed';
    if (!this.prediction) this.setStatus('waiting');
  }

  private start({ step, save, clock, turns }: Extract<ServerMessage, { type: 'start' }>): void {
    if (save !== undefined || !this.prediction) this.prediction = this.begin(step, save);
    this.prediction.resume(step, this.player);
    this.link = 'started';
    this.takeTurns(clock, turns);
    this.view.report(this.prediction.base);
    this.setStatus('playing');
  }

  private begin(step: number, save: string | undefined): Prediction {
    const first = this.sounds.keepPagesLoops(() => this.simulation.begin(step, save));
    this.hashes = { from: step, hashes: [first.check] };
    this.view.read(first);
    return new Prediction(this.simulation, first, (played) => this.view.read(played));
  }

  private takeTurns(clock: number, turns: readonly WireTurn[]): void {
    this.pace.hearClock(clock);
    if (!turns.every((turn) => this.prediction?.log.take(turn)))
      throw new TickstageError('The server has sent input out of order.', { code: 'connection-lost' });
  }

  private play(prediction: Prediction, draw: boolean): void {
    const { step, log, own } = prediction;
    const { counts, settings } = this;
    const room = Math.max(0, log.complete + settings.maxRollback - step);
    const steps = own ? Math.min(room, this.pace.stepsFrom(step)) : spectatorSteps(log.complete - step);
    if (own) this.sendInput(own.turns, step + steps + settings.inputDelay);
    const rollback = prediction.correct();
    if (rollback) {
      this.sounds.settle(rollback.to, rollback.from);
      counts.rollbacks++;
      counts.lastRollback = rollback.from - rollback.to;
      counts.replayedSteps += counts.lastRollback;
      this.rollbacks.next(rollback);
    }
    for (let left = steps; left > 0; left--) prediction.advance(draw && left === 1);
    if (steps === 0) counts.waits++;
    if (rollback && (steps === 0 || this.game.ended)) this.simulation.notifyPage();
    for (const played of prediction.confirm()) {
      this.hashes.hashes.push(played.check < 0 ? null : played.check);
      this.view.confirm(played);
    }
  }

  private sendInput(sent: NonNullable<Prediction['own']>['turns'], step: number): void {
    if (step <= sent.last || this.link !== 'started') return;
    const [frame, event] = [writeFrame(this.devices.read()), this.outbox.take()];
    const isNew = sent.add(step, readFrame(frame), event);
    this.connection.send(shortened([step, isNew ? frame : null, event]) as InputMessage);
  }
}

function worldReplaced(): TickstageError {
  const message = 'The match is over: a load, restore or hot reload has replaced its world on this machine.';
  return new TickstageError(message, { code: 'world-replaced' });
}

/**
 * Puts a game in a match with other machines, each of which has made the same game. From now on, call `match.tick()`
 * in place of `game.step()`.
 */
export function createMatch<T>(game: Game<T>, options: MatchOptions): Match<T> {
  const world = worldOf(game as Game);
  const settings = settingsOf(world, options);
  world.stepper.forbidInStep('createMatch');
  if (world.match) throw new TickstageError('This game is in a match already. Call leave() on that first.');
  const { journal } = world.runtime.inputGate;
  if (journal instanceof Recorder && (journal.handedOut || journal.isReplay))
    throw new TickstageError('Stop the recording before createMatch. A match keeps its own: see match.export().');
  checkCanRollBack(world);
  world.ensureStarted();
  exactSnapshot(world);
  tryStreams(world);
  if (journal instanceof Recorder) journal.stop();
  const match = new NetMatch(world, settings, rulesOf(world, settings.allow));
  world.match = match;
  world.hooks.emit('match');
  return match as Match<Untyped>;
}

/** The match that a game is in, until its `leave`. */
export function matchOf<T>(game: Game<T>): Match<T> | undefined {
  return worldOf(game as Game).match as Match<Untyped> | undefined;
}
