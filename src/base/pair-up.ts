import { getOrMake } from './collections.js';

/**
 * Finds what became of each old item. Each key is tried in turn, surest first, on the items that are still unpaired,
 * and those with equal keys are paired in order. An undefined key matches nothing.
 */
export function pairUp<Old, New>(
  before: readonly Old[],
  now: readonly New[],
  keys: readonly ((item: Old | New) => string | undefined)[],
): Map<Old, New> {
  const pairs = new Map<Old, New>();
  for (const keyOf of keys) {
    const taken = new Set(pairs.values());
    const free = new Map<string | undefined, New[]>();
    for (const item of now.toReversed()) if (!taken.has(item)) getOrMake(free, keyOf(item), () => []).push(item);
    free.delete(undefined);
    for (const item of before) {
      const match = pairs.has(item) ? undefined : free.get(keyOf(item))?.pop();
      if (match !== undefined) pairs.set(item, match);
    }
  }
  return pairs;
}

/** The items on either side that `pairs` leaves over. */
export function unpaired<Old, New>(before: readonly Old[], now: readonly New[], pairs: Map<Old, New>): [Old[], New[]] {
  const taken = new Set(pairs.values());
  return [before.filter((item) => !pairs.has(item)), now.filter((item) => !taken.has(item))];
}
