import { checkedField, finite, notNegative } from '../base/checks.js';
import { countLeading } from '../base/collections.js';

/** Where an instance is in its timeline. Change `position`, `speed` or `loop` at will; a `speed` of 0 holds it. */
export interface TimelineState {
  readonly name: string;
  position: number;
  speed: number;
  loop: boolean;
}

/** Reads, spreads and saves as a plain object, but throws when set to a value that a load would refuse. */
export function timelineState({ name, position, speed, loop }: TimelineState): TimelineState {
  const state = { name };
  checkedField(state, 'position', position, (value) => finite(value, 'The position of a timeline'));
  checkedField(state, 'speed', speed, (value) => finite(value, 'The speed of a timeline'));
  checkedField(state, 'loop', loop, Boolean);
  return state as TimelineState;
}

/** The moments of a timeline, in order. */
export class Moments {
  private readonly times: number[];

  constructor(name: string, keys: string[]) {
    this.times = keys.map((key) => notNegative(Number(key), `Moment "${key}" of timeline "${name}"`));
    this.times.sort((a, b) => a - b);
  }

  /** Moves `state` on by one step, and returns the moments passed, in the order that they run. */
  advance(state: TimelineState): number[] {
    const from = state.position;
    const exact = finite(from + state.speed, `The position or speed of timeline "${state.name}"`);
    // Ten steps at speed 0.1 must reach 1, which adding doubles narrowly misses.
    const to = Math.abs(exact - Math.round(exact)) < 1e-9 ? Math.round(exact) : exact;
    const last = this.times.at(-1) ?? 0;
    state.position = to;
    if (to >= from) {
      if (state.loop && to > last) state.position = 0;
      return this.times.slice(this.countBefore(from), this.countBefore(to));
    }
    if (state.loop && to < 0) state.position = last;
    return this.times.slice(this.countUpTo(to), this.countUpTo(from)).reverse();
  }

  private countBefore(position: number): number {
    return countLeading(this.times, (time) => time < position);
  }

  private countUpTo(position: number): number {
    return countLeading(this.times, (time) => time <= position);
  }
}
