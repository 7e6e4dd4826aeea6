import { RadixSorter } from '../base/radix-sort.js';
import type { DrawList } from '../draw/draw-list.js';

const FEW_DEPTHS = 8;

type Stretch = [start: number, end: number, isBatch: boolean];

/** Some of a list's draws, cut where its batches begin and end. */
export function stretchesOf({ batches }: DrawList, start: number, end: number): Stretch[] {
  const stretches: Stretch[] = [];
  let next = start;
  for (const [from, to] of batches) {
    if (from < start || to > end || from === to) continue;
    stretches.push([next, from, false], [from, to, true]);
    next = to;
  }
  stretches.push([next, end, false]);
  return stretches;
}

/** The draws' depths, up to one more than a few. If the draws of each are listed together, also where they start. */
function depthsOf(list: DrawList, start: number, end: number): { distinct: number[]; starts: number[] | null } {
  const { depths } = list;
  let depth = depths[start];
  const distinct = [depth];
  let starts: number[] | null = [start];
  for (const [from, to, isBatch] of stretchesOf(list, start, end)) {
    for (let i = from, last = isBatch ? from : to - 1; i <= last; i++) {
      if (depths[i] === depth) continue;
      depth = depths[i];
      if (distinct.includes(depth)) starts = null;
      else if (distinct.push(depth) > FEW_DEPTHS) return { distinct, starts: null };
      starts?.push(i);
    }
  }
  return { distinct, starts };
}

/** Sorts draws as a painter would take them: in each pass the deepest first, then by sort key, then as listed. */
export class PainterOrder {
  readonly sorter = new RadixSorter();
  /** One number for each draw, which is free for other uses once `of` has returned. */
  keys = new Float64Array(0);
  private order = new Uint32Array(0);
  private counting = new Uint32Array(0);

  /** The indices of the list's draws, in that order. */
  of(list: DrawList): Uint32Array {
    if (this.order.length < list.count) {
      this.order = new Uint32Array(list.depths.length);
      this.keys = new Float64Array(list.depths.length);
      this.counting = this.order.map((_, index) => index);
    }
    this.order.set(this.counting.subarray(0, list.count));
    for (const { passes, sorted } of list.views) {
      if (sorted) for (let pass = 1; pass < passes.length; pass++) this.sort(list, passes[pass - 1], passes[pass]);
    }
    return this.order;
  }

  private sort(list: DrawList, start: number, end: number): void {
    if (end - start < 2) return;
    const { depths } = list;
    const { keys, order, sorter } = this;
    const { distinct, starts } = depthsOf(list, start, end);
    const places = distinct.map((own) => distinct.filter((other) => other > own).length);
    if (starts) {
      let next = start;
      for (let place = 0; place < places.length; place++) {
        const index = places.indexOf(place);
        const [from, to] = [starts[index], starts[index + 1] ?? end];
        this.sortByKey(list, from, to, next);
        next += to - from;
      }
      return;
    }
    this.sortByKey(list, start, end, start);
    // Numbering a few depths spares the six rounds that fractions and huge numbers take.
    for (let i = start; i < end; i++) {
      if (distinct.length > FEW_DEPTHS) keys[i] = -depths[i];
      else keys[i] = i > start && depths[i] === depths[i - 1] ? keys[i - 1] : places[distinct.indexOf(depths[i])];
    }
    sorter.sort(order, start, end, keys);
  }

  /** Writes the draws from `start` to `end` into the order from `at` on. */
  private sortByKey(list: DrawList, start: number, end: number, at: number): void {
    const { sortKeys } = list;
    const { keys, order, sorter } = this;
    const firstKey = sortKeys[start];
    let least = Infinity;
    let most = -Infinity;
    let oneKey = true;
    for (const [from, to, isBatch] of stretchesOf(list, start, end)) {
      for (let i = from, last = isBatch ? from : to - 1; i <= last; i++) {
        const key = sortKeys[i];
        if (key < least && key !== -Infinity) least = key;
        if (key > most && key !== Infinity) most = key;
        if (key !== firstKey) oneKey = false;
      }
    }
    if (least > most) [least, most] = [0, 0];
    const [behind, inFront] = [least - 1, most + 1];
    if (!oneKey && sorter.sortNarrow(order.subarray(at), start, end, sortKeys, behind, inFront)) return;
    order.set(this.counting.subarray(start, end), at);
    if (oneKey) return;
    for (let i = start; i < end; i++) keys[i] = Math.min(Math.max(sortKeys[i], behind), inFront);
    sorter.sort(order, at, at + end - start, keys);
  }
}
