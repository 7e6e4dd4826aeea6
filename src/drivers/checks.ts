import type { Core } from '../core/core.js';
import { Digest } from '../state/hash.js';

/** A world of up to this many values is hashed whole after every step, which takes about a tenth of a millisecond. */
const SMALL_WORLD_VALUES = 1500;
/** A large world is hashed whole this often, which also finds out whether it has become small. */
const WHOLE_CHECK_STEPS = 1800;

/**
 * One number for each step, by which a replay notices that it has left the recording. It is the world's hash, or
 * where that would cost too much a negative number made from positions, ids and the random state alone.
 */
export class Checker {
  small = true;

  constructor(private readonly core: Core) {}

  next(step: number): number {
    return this.take(step % WHOLE_CHECK_STEPS === 0);
  }

  take(whole: boolean): number {
    if (!whole && !this.small) return this.quickChecksum();
    const hash = this.core.saves.hash();
    this.small = hash.size <= SMALL_WORLD_VALUES;
    return hash.high >>> 0;
  }

  matches(check: number): boolean {
    return check === (check < 0 ? this.quickChecksum() : this.take(true));
  }

  private quickChecksum(): number {
    const { runtime, random } = this.core;
    const { count } = runtime.population.everyone;
    const sum = this.core.rows.gather().sumOfPositions();
    const digest = new Digest();
    for (const value of [sum, count, runtime.population.nextId, ...random.capture()]) digest.number(value);
    return -1 - (digest.high >>> 0);
  }
}
