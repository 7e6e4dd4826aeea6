import { RadixSorter } from '../base/radix-sort.js';
import { type DrawList, type DrawView, Field, FLOATS_PER_DRAW } from '../draw/draw-list.js';
import { BLENDS } from '../draw/gfx.js';
import { FIRST_FRAME } from './atlas.js';

/** The material of draws that write depth. Those after it are the blend modes'. */
export const OPAQUE = 0;
const ADD = BLENDS.indexOf('add');

/** Slots of the queue that one draw call draws. */
export interface Run {
  readonly start: number;
  count: number;
  readonly material: number;
}

/**
 * Gives each draw its z, and lines the draws up in runs.
 *
 * z is the draw's rank in the painter's order, found by counting the draws at each y. So it is exact for any y and
 * for any number of draws at one y, which no z computed from y alone can be. Hard-edged draws then go first, as
 * listed, and the depth buffer sorts them. Only translucent draws are drawn by rank; they test depth and write none.
 */
export class Planner {
  private readonly sorter = new RadixSorter();
  private order = new Uint32Array(0);
  private ranks = new Uint32Array(0);
  private keys = new Float64Array(0);

  /** On an opaque canvas, `add` is `normal` with no alpha, so the two share a run. */
  constructor(private readonly addIsNormal: boolean) {}

  /** Writes a draw's index and rank into each slot of `queue`. Returns each view's runs. */
  plan(list: DrawList, hardEdged: Uint8Array, queue: Float32Array): Run[][] {
    if (this.order.length < list.count) {
      this.order = new Uint32Array(list.depths.length);
      this.ranks = new Uint32Array(list.depths.length);
      this.keys = new Float64Array(list.depths.length);
    }
    for (let i = 0; i < list.count; i++) this.order[i] = i;
    return list.views.map((view) => {
      const { passes } = view;
      if (view.sorted) for (let pass = 1; pass < passes.length; pass++) this.sort(list, passes[pass - 1], passes[pass]);
      return this.lineUp(list.data, view, hardEdged, queue);
    });
  }

  private sort({ sortKeys, depths }: DrawList, start: number, end: number): void {
    const { keys, order, sorter } = this;
    let least = Infinity;
    let most = -Infinity;
    let oneDepth = true;
    for (let i = start; i < end; i++) {
      const key = sortKeys[i];
      if (key < least && key !== -Infinity) least = key;
      if (key > most && key !== Infinity) most = key;
      if (depths[i] !== depths[start]) oneDepth = false;
    }
    if (least > most) [least, most] = [0, 0];
    for (let i = start; i < end; i++) keys[i] = Math.min(Math.max(sortKeys[i], least - 1), most + 1);
    sorter.sort(order, start, end, keys);
    if (oneDepth) return;
    for (let i = start; i < end; i++) keys[i] = -depths[i];
    sorter.sort(order, start, end, keys);
  }

  private lineUp(data: Float32Array, { passes, sorted }: DrawView, hardEdged: Uint8Array, queue: Float32Array): Run[] {
    const { order, ranks } = this;
    const [start, end] = [passes[0], passes[passes.length - 1]];
    const isOpaque = (at: number): boolean =>
      sorted &&
      data[at + Field.alpha] === 1 &&
      data[at + Field.blend] === 0 &&
      hardEdged[data[at + Field.frame] - FIRST_FRAME] === 1;
    let slot = start;
    for (let rank = start; rank < end; rank++) ranks[order[rank]] = rank;
    for (let index = start; index < end; index++) {
      if (!isOpaque(index * FLOATS_PER_DRAW)) continue;
      queue[slot * 2] = index;
      queue[slot++ * 2 + 1] = ranks[index];
    }
    const runs: Run[] = slot > start ? [{ start, count: slot - start, material: OPAQUE }] : [];
    for (let rank = start; slot < end; rank++) {
      const at = order[rank] * FLOATS_PER_DRAW;
      if (isOpaque(at)) continue;
      const blend = data[at + Field.blend];
      const material = 1 + (blend === ADD && this.addIsNormal ? 0 : blend);
      if (runs.at(-1)?.material !== material) runs.push({ start: slot, count: 0, material });
      runs[runs.length - 1].count++;
      queue[slot * 2] = order[rank];
      queue[slot++ * 2 + 1] = rank;
    }
    return runs;
  }
}
