import { ABSENT_FRAME, type InputFrame } from '../../features/input/index.js';
import { InputLog } from '../input-log.js';
import { LIMITS, shortened, type WireEvent, type WireTurn, writeFrame } from '../protocol.js';
import { type Member, malformed, Refusal } from './member.js';

/** The clock stops this far ahead of the last complete step, so that nobody has to race after a stall. */
const MAX_OPEN_SECONDS = 0.5;
/** A client that has missed no more than this can go on without a save. */
const LOG_SECONDS = 60;
const IDLE_FRAME: InputFrame = { actions: [], pointer: null, joined: true };

/** One player's place in a match. */
export class Seat {
  /** Of whoever holds it, connected or not. */
  key: string | undefined;
  member: Member | undefined;
  /** Its input is late, so the server does not wait for it. */
  isAway = true;
  /** The newest frame that has come, late or not, and when. */
  frame = ABSENT_FRAME;
  inputAt = 0;
  /** When its holder was last heard. */
  heardAt = 0;
  /** An event is never lost: one that is late goes into the next step that is open. */
  events: WireEvent[] = [];
  eventsHeard = 0;
}

/** Keeps a match's clock, and decides each player's input for each step. */
export class Decider {
  readonly log: InputLog;
  /** What has been decided since the clients were last told. */
  news: WireTurn[] = [];
  /** Some of that is no repetition, so the clients have predicted it wrongly. */
  isUrgent = false;
  private exactClock: number;
  /** The latest step that any player has sent. */
  private lead: number;
  /** The steps that were due of late, oldest first. The first is overdue. */
  private readonly due: { time: number; step: number }[];

  constructor(
    private readonly seats: readonly Seat[],
    first: number,
    private readonly stepsPerSecond: number,
    private readonly patience: number,
    now: number,
  ) {
    this.log = new InputLog(seats.length, first);
    this.exactClock = this.lead = first;
    this.due = [{ time: now, step: first }];
    for (const seat of seats) seat.isAway = !seat.member;
  }

  get clock(): number {
    // Times that add up to a step must give that step, whatever their rounding.
    return Math.floor(this.exactClock + 1e-6);
  }

  take(player: number, step: number, frame: InputFrame | undefined, event: WireEvent | undefined, now: number): void {
    const seat = this.seats[player];
    if (step > this.clock + LIMITS.leadSteps) throw malformed(`its input for step ${step} is too far ahead`);
    if (event && seat.events.length >= LIMITS.waitingEvents)
      throw new Refusal('too-fast', 'The server has dropped this client: too many of its events are waiting.');
    if (event) seat.eventsHeard++;
    if (event) seat.events.push(event);
    seat.frame = frame ?? seat.frame;
    seat.inputAt = now;
    if (step > this.due[0].step) seat.isAway = false;
    this.lead = Math.max(this.lead, step);
    if (step > this.log.players[player].last) this.decide(player, step, seat.frame);
  }

  advance(milliseconds: number, now: number): void {
    const { log, due, stepsPerSecond } = this;
    const limit = log.complete + Math.ceil(MAX_OPEN_SECONDS * stepsPerSecond);
    this.exactClock = Math.min(limit, this.exactClock + (milliseconds / 1000) * stepsPerSecond);
    // A step that nobody has reached is not due, so a match that everybody has left stands still.
    const step = Math.min(this.clock, this.lead);
    due.push({ time: now, step });
    while (due[1]?.time <= now - this.patience) due.shift();
    for (const [player, seat] of this.seats.entries()) {
      const { last, lastFrame } = log.players[player];
      seat.isAway ||= last < due[0].step;
      if (!seat.isAway || last >= step) continue;
      const isSilent = now - seat.inputAt > this.patience;
      const standIn = isSilent ? (lastFrame.joined ? IDLE_FRAME : lastFrame) : seat.frame;
      this.decide(player, step, seat.member ? standIn : ABSENT_FRAME);
    }
    log.forgetBefore(log.complete - LOG_SECONDS * stepsPerSecond);
  }

  private decide(player: number, step: number, frame: InputFrame): void {
    const event = this.seats[player].events.shift();
    const isNew = this.log.players[player].add(step, frame, event);
    this.news.push(shortened([player, step, isNew ? writeFrame(frame) : null, event]) as WireTurn);
    this.isUrgent ||= isNew || event !== undefined;
  }
}
