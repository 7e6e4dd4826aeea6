/** One line of the report: two sets of figures from the same run. Its ratio is that of their medians. */
export interface Result {
  readonly work: string;
  readonly ours: Summary;
  readonly theirs: Summary;
  readonly unit: string;
  /** The ratio should be at most this. */
  readonly target?: number;
  /** The name of `theirs` in the chart, if it belongs there. */
  readonly charted?: string;
}

export interface Summary {
  readonly median: number;
  /** Given where there are samples enough. */
  readonly p99?: number;
}

export function percentile(values: readonly number[], part: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * part) - 1];
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The milliseconds of each piece of work in each round. They take turns, so that a busy moment slows them alike. */
export function race(rounds: number, ...works: (() => unknown)[]): number[][] {
  return takeTurns(
    rounds,
    works.map((work) => () => timed(work)),
  );
}

/** Like `race`, for work that times itself. `inARow` is for work that a game does frame after frame. */
export function takeTurns(rounds: number, works: readonly (() => number)[], inARow = 1): number[][] {
  const warmUp = Math.ceil(rounds / 4);
  const times = Array.from({ length: warmUp + rounds }, () =>
    works.map((work) => Array.from({ length: inARow }, work)),
  ).slice(warmUp);
  return works.map((_, index) => times.flatMap((round) => round[index]));
}

function summary(samples: readonly number[]): Summary {
  return { median: median(samples), p99: samples.length >= 100 ? percentile(samples, 0.99) : undefined };
}

export function compare(work: string, ours: number[], theirs: number[], target?: number, unit = 'ms'): Result {
  return { work, ours: summary(ours), theirs: summary(theirs), unit, target };
}
