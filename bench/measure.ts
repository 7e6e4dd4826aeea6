/** One line of the report: a ratio of two figures from the same run. */
export interface Result {
  readonly work: string;
  /** The two figures, with their units. */
  readonly figures: string;
  readonly ratio: number;
  /** The ratio should be at most this. */
  readonly target?: number;
}

export function percentile(values: readonly number[], part: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * part))];
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median milliseconds of each piece of work. They take turns, so that a busy moment slows them all alike. */
export function race(rounds: number, ...works: (() => unknown)[]): number[] {
  const warmUp = Math.ceil(rounds / 4);
  const times = Array.from({ length: warmUp + rounds }, () => works.map(timed)).slice(warmUp);
  return works.map((_, index) => median(times.map((round) => round[index])));
}

export function compare(work: string, ours: number, theirs: number, target?: number, unit = 'ms'): Result {
  const shown = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`;
  return { work, figures: `${shown(ours)} / ${shown(theirs)}`, ratio: ours / theirs, target };
}
