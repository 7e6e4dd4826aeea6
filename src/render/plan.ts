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
  /** By draw: its slot if it is opaque, or else the complement of its blend mode. */
  private slots = new Int32Array(0);
  private keys = new Float64Array(0);

  /** On an opaque canvas, `add` is `normal` with no alpha, so the two share a run. */
  constructor(private readonly addIsNormal: boolean) {}

  /** Writes a draw's index and rank into each slot of `queue`. Returns each view's runs. */
  plan(list: DrawList, hardEdged: Uint8Array, queue: Float32Array): Run[][] {
    if (this.order.length < list.count) {
      this.order = new Uint32Array(list.depths.length);
      this.slots = new Int32Array(list.depths.length);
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
    const [behind, inFront] = [least - 1, most + 1];
    if (!sorter.sortNarrow(order, start, end, sortKeys, behind, inFront)) {
      for (let i = start; i < end; i++) keys[i] = Math.min(Math.max(sortKeys[i], behind), inFront);
      sorter.sort(order, start, end, keys);
    }
    if (oneDepth) return;
    for (let i = start; i < end; i++) keys[i] = -depths[i];
    sorter.sort(order, start, end, keys);
  }

  private lineUp(data: Float32Array, { passes, sorted }: DrawView, hardEdged: Uint8Array, queue: Float32Array): Run[] {
    const { order, slots } = this;
    const [start, end] = [passes[0], passes[passes.length - 1]];
    let slot = start;
    for (let index = start; index < end; index++) {
      const at = index * FLOATS_PER_DRAW;
      const solid = sorted && data[at + Field.alpha] === 1 && data[at + Field.blend] === 0;
      const opaque = solid && hardEdged[(data[at + Field.frame] | 0) - FIRST_FRAME] === 1;
      slots[index] = opaque ? slot++ : ~(data[at + Field.blend] | 0);
    }
    let run: Run = { start, count: slot - start, material: OPAQUE };
    const runs = slot > start ? [run] : [];
    for (let rank = start; rank < end; rank++) {
      const index = order[rank];
      let place = slots[index];
      if (place < 0) {
        const material = 1 + (~place === ADD && this.addIsNormal ? 0 : ~place);
        if (run.material !== material) {
          run = { start: slot, count: 0, material };
          runs.push(run);
        }
        run.count++;
        place = slot++;
      }
      queue[place * 2] = index;
      queue[place * 2 + 1] = rank;
    }
    return runs;
  }
}
