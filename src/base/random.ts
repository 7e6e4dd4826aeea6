import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { finite } from './checks.js';
import { TickstageError } from './errors.js';

/** The game's seeded random numbers. They are saved and rewound with the world. */
export interface Random {
  /** A number in [0, 1), in [0, `max`) or in [`min`, `max`). */
  float(max?: number): number;
  float(min: number, max: number): number;
  /** A whole number from 0 or `min` to `max`, both included. */
  int(max: number): number;
  int(min: number, max: number): number;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean;
}

export class SeededRandom implements Random {
  private generator: ReturnType<typeof xoroshiro128plus>;

  constructor(
    seed: number,
    private readonly beforeUse: () => void,
  ) {
    if (!Number.isSafeInteger(seed)) throw new TickstageError(`The seed must be a whole number, but is ${seed}.`);
    this.generator = xoroshiro128plus(seed);
    // Neighbouring seeds start in nearly the same state, and would give nearly the same first numbers.
    this.generator.jump();
  }

  float(first = 1, second?: number): number {
    const min = second === undefined ? 0 : finite(first, 'The min of random.float');
    return min + (finite(second ?? first, 'The max of random.float') - min) * uniformFloat64(this.use());
  }

  int(first: number, second?: number): number {
    const [min, max] = second === undefined ? [0, first] : [first, second];
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
      throw new TickstageError(`random.int needs whole numbers, the smaller first, but got ${min} and ${max}.`);
    }
    return uniformInt(this.use(), min, max);
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new TickstageError('random.pick needs at least one item.');
    return items[this.int(items.length - 1)];
  }

  chance(probability: number): boolean {
    return this.float() < finite(probability, 'The probability of random.chance');
  }

  capture(): number[] {
    return [...this.generator.getState()];
  }

  restore(state: readonly number[]): void {
    this.generator = xoroshiro128plusFromState(state);
  }

  private use(): ReturnType<typeof xoroshiro128plus> {
    this.beforeUse();
    return this.generator;
  }
}
