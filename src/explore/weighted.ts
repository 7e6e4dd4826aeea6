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

const MOST_RIVALS = 5;

/** The least of a few items. Later ones are likelier: as many come from the last 10 as from the 90 before them. */
export function pickLeast<T>(random: Random, items: readonly T[], amountOf: (item: T) => number): T {
  const draw = (): T => {
    const reach = Math.min(items.length, 4 << random.int(31 - Math.clz32(items.length)));
    return items[items.length - 1 - random.int(reach - 1)];
  };
  let best = draw();
  for (let i = random.int(MOST_RIVALS); i > 0; i--) {
    const rival = draw();
    if (amountOf(rival) < amountOf(best)) best = rival;
  }
  return best;
}
