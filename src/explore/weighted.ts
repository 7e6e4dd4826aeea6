import type { Random } from '../base/random.js';

/** One of the items, each as likely as its weight. Undefined if none has any. */
export function pickByWeight<T>(random: Random, items: readonly T[], weightOf: (item: T) => number): T | undefined {
  let total = 0;
  const sums = items.map((item) => {
    total += weightOf(item);
    return total;
  });
  const at = random.float(total);
  return items[sums.findIndex((sum) => sum > at)];
}
