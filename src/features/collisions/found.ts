import { overlaps, type Shape } from '../../space/shapes.js';
import type { Collider, Solid } from './bodies.js';

/**
 * Empties `solids`, and writes the instances of those that overlap `shape` to the start of `into`, oldest first and
 * each once. Returns how many. It pops and sorts by hand, for setting a length and `sort` both allocate.
 */
export function takeInstances(solids: Solid[], into: Collider[], shape?: Shape): number {
  let count = 0;
  for (let solid = solids.pop(); solid; solid = solids.pop()) {
    if (solid.me && (!shape || overlaps(shape, solid))) into[count++] = solid.me;
  }
  // Shell's sort, which for a handful is one pass of insertion.
  for (let gap = count; gap > 1; ) {
    gap = (gap >> 2) | 1;
    for (let i = gap; i < count; i++) {
      const me = into[i];
      let at = i;
      for (; at >= gap && into[at - gap].id > me.id; at -= gap) into[at] = into[at - gap];
      into[at] = me;
    }
  }
  let distinct = 0;
  for (let i = 0; i < count; i++) if (i === 0 || into[i] !== into[i - 1]) into[distinct++] = into[i];
  return distinct;
}

/** The instances of the solids, oldest first and each once. */
export function instancesOf(solids: Solid[]): Collider[] {
  const found: Collider[] = [];
  found.length = takeInstances(solids, found);
  return found;
}
