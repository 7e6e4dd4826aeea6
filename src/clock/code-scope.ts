import { MICROTICKS_PER_STEP } from './duration.js';
import type { Timer } from './timer-queue.js';

/** A timer that a scope started with. Without `steps` it is spent: it has fired, and its stream has passed that on. */
export interface SavedWait {
  name: string;
  /** In microticks. */
  period: number;
  steps?: number;
  early?: number;
  /** Its place among its instance's other timers, which decides ties. */
  rank?: number;
  /** How many numbers it has emitted, if it is an `interval`. */
  count?: number;
}

export interface SavedScope {
  key: string;
  /** How many streams it has, and which of them have completed. */
  streams?: number;
  ended?: number[];
  waits?: SavedWait[];
}

export interface FirstTimer {
  readonly stream: number;
  readonly period: number;
  /** Null once it is spent. */
  timer: Timer | null;
  /** The `callLater` Observable, by which it is known when `repeat` subscribes again. */
  readonly source?: object;
  count?: number;
}

/** An instance's streams, or one of its invoked actors. The timers that it starts as it starts can be saved. */
export class CodeScope {
  streams: number | undefined = undefined;
  readonly ended: number[] = [];
  /** How many values have come out of its streams. */
  emitted = 0;
  /** The index of the stream that is being subscribed, or −1 before the first. Null once it has started. */
  starting: number | null = -1;
  /** By name: the stream's index, and the timer's place in it. */
  readonly firsts = new Map<string, FirstTimer>();
  /** What it has not yet claimed of a save, while it starts. */
  private waits: SavedWait[];

  constructor(
    readonly key: string,
    /** For messages, as in `the streams of "turret" 3`. */
    readonly label: string,
    private saved: SavedScope | undefined,
  ) {
    this.waits = [...(saved?.waits ?? [])];
  }

  /** Whether a stream had completed before the save. A patch that adds or removes one makes their indexes say nothing. */
  skips(stream: number): boolean {
    if (this.saved?.streams !== this.streams || !this.saved?.ended?.includes(stream)) return false;
    this.ended.push(stream);
    const own = this.waits.filter(({ name }) => name.startsWith(`${stream}.`));
    this.waits = this.waits.filter((wait) => !own.includes(wait));
    for (const { name, period } of own) this.firsts.set(name, { stream, period, timer: null });
    return true;
  }

  /** Takes a timer that it starts while starting, and returns the microticks to wait. Undefined if that timer is spent. */
  addFirst(timer: Timer, period: number, source: object | undefined): number | undefined {
    const stream = this.starting ?? -1;
    const name = `${stream}.${[...this.firsts.values()].filter((first) => first.stream === stream).length}`;
    // After a patch that reorders the streams, a period says more than a place does.
    const wait =
      this.waits.find((each) => each.name === name && each.period === period) ??
      this.waits.find((each) => each.period === period) ??
      this.waits.find((each) => each.name === name && this.saved?.streams === this.streams);
    this.waits = this.waits.filter((each) => each !== wait);
    const isSpent = wait !== undefined && wait.steps === undefined;
    this.firsts.set(name, { stream, period, timer: isSpent ? null : timer, source, count: wait?.count });
    if (isSpent) return undefined;
    return wait?.steps ? wait.steps * MICROTICKS_PER_STEP - (wait.early ?? 0) : period;
  }

  /** A later timer takes the place of the spent first one that came from the same Observable. */
  addLater(timer: Timer, source: object | undefined, isPending: (timer: Timer) => boolean): void {
    const first =
      source &&
      [...this.firsts.values()].find((each) => each.source === source && !(each.timer && isPending(each.timer)));
    if (first) first.timer = timer;
  }

  firstOf(timer: Timer): FirstTimer | undefined {
    return [...this.firsts.values()].find((first) => first.timer === timer);
  }

  started(): void {
    this.starting = null;
    this.saved = undefined;
    this.waits = [];
  }
}
