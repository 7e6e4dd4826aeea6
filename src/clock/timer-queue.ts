import { getOrMake } from '../base/collections.js';
import { MICROTICKS_PER_STEP, stepsCovering } from './duration.js';

/** When in a step a timer fires. */
export type Lane = 'alarms' | 'calls' | 'delays';

/** Timers that run and pause together, indexed by the tick they are due, so that waiting costs nothing. */
export class Track {
  now = 0;
  /** In no order: they are sorted when they fire. */
  private readonly waiting = new Map<number, Timer[]>();

  add(timer: Timer): void {
    timer.slot = getOrMake(this.waiting, timer.due, noTimers).push(timer) - 1;
  }

  remove(timer: Timer): void {
    const together = this.waiting.get(timer.due);
    const last = together?.pop();
    if (!together || !last) return;
    if (last !== timer) {
      together[timer.slot] = last;
      last.slot = timer.slot;
    }
    if (together.length === 0) this.waiting.delete(timer.due);
  }

  tick(due: Timer[]): void {
    const timers = this.waiting.get(++this.now);
    if (!timers) return;
    for (const timer of timers) due.push(timer);
    this.waiting.delete(this.now);
  }
}

function noTimers(): Timer[] {
  return [];
}

export abstract class Timer {
  /** Null while the timer is paused. */
  track: Track | null = null;
  /** The tick of its track at which it fires or, while it is paused, the steps that it has left. */
  due = 0;
  /** Its place among the timers that are due with it. */
  slot = 0;
  /** Microticks by which its exact moment comes before its step. A repeat carries them over. */
  early = 0;

  /** Of timers due together, a lower `ownerId` goes first, then the earlier exact moment, then a lower `order`. */
  constructor(
    readonly ownerId: number,
    public order: number,
  ) {}

  abstract fire(): void;

  get stepsLeft(): number {
    return this.track ? this.due - this.track.now : this.due;
  }

  /** Sets the time left, and leaves the timer paused. */
  wind(microticks: number): void {
    this.hold();
    this.due = stepsCovering(microticks);
    this.early = Math.min(this.due * MICROTICKS_PER_STEP - microticks, MICROTICKS_PER_STEP);
  }

  run(track: Track): void {
    this.hold();
    this.track = track;
    this.due = track.now + Math.max(1, this.due);
    track.add(this);
  }

  hold(): void {
    this.track?.remove(this);
    this.due = this.stepsLeft;
    this.track = null;
  }
}

function firingOrder(a: Timer, b: Timer): number {
  return a.ownerId - b.ownerId || b.early - a.early || a.order - b.order;
}

/** The one queue under alarms, `callLater`, `sendLater`, XState's delays and the RxJS scheduler. */
export class TimerQueue {
  readonly scheduled = new Track();
  private readonly pausable = { alarms: new Track(), calls: new Track(), delays: new Track() };
  private readonly unpausable = { alarms: new Track(), calls: new Track(), delays: new Track() };
  /** The timer that is firing. If its instance faults, it is saved so that a load can fire it again. */
  firing: Timer | null = null;
  /** How many timers have been given an order. */
  made = 0;

  nextOrder(): number {
    return this.made++;
  }

  track(lane: Lane, runsWhilePaused: boolean): Track {
    return (runsWhilePaused ? this.unpausable : this.pausable)[lane];
  }

  /** The tracks of the lanes, always in one order. */
  get tracks(): Track[] {
    return [...Object.values(this.pausable), ...Object.values(this.unpausable)];
  }

  /** Puts the lanes' clocks back. Timers keep the tick that they are due, but `others` keep the steps they have left. */
  setTicks(ticks: readonly number[], others: Iterable<Timer>): void {
    const running = [...others].flatMap((timer) =>
      timer.track && timer.track !== this.scheduled ? [{ timer, track: timer.track }] : [],
    );
    for (const { timer } of running) timer.hold();
    for (const [index, track] of this.tracks.entries()) track.now = ticks[index];
    for (const { timer, track } of running) timer.run(track);
  }

  /** Counts one step on a lane, and returns what is now due, for `fireAll`. */
  tick(lane: Lane, halted: boolean): Timer[] {
    const due: Timer[] = [];
    this.unpausable[lane].tick(due);
    if (!halted) this.pausable[lane].tick(due);
    return due;
  }

  fireAll(due: Timer[]): void {
    if (due.length > 1) due.sort(firingOrder);
    for (const timer of due) {
      // An earlier one may have cancelled, held or set it anew.
      if (!timer.track || timer.stepsLeft > 0) continue;
      timer.hold();
      this.firing = timer;
      timer.fire();
    }
    this.firing = null;
  }
}
