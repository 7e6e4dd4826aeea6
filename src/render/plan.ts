import { getOrMake } from '../base/collections.js';
import { RadixSorter } from '../base/radix-sort.js';
import { type DrawList, type DrawView, extrasAt, FLOATS_PER_DRAW, MODES, Mode } from '../draw/draw-list.js';
import * as Extra from '../draw/extras.js';
import * as Field from '../draw/fields.js';
import { TEXT_FRAME } from '../draw/frames.js';
import { FIRST_FRAME } from './atlas.js';
import { tiltRanks } from './tilt.js';

/** Slots of the queue that one draw call draws. */
export interface Run {
  start: number;
  count: number;
  readonly mode: number;
  /** Counts from 1 into the list's `shadings`. */
  readonly shading: number;
  /** The light layer that it adds to or, with `Mode.multipliedByLight`, reads. */
  readonly light: number;
  /** Text has runs of its own only in a view with post-processing. */
  readonly isText: boolean;
}

/** Draws whose order among themselves does not matter: the index and the rank of each. */
interface Bucket extends Run {
  readonly draws: number[];
}

/** More than there are numbers of modes and lights. */
const KEYS_PER_SHADING = 2 ** 16;

const FEW_DEPTHS = 8;

function bucketFor(buckets: Map<number, Bucket>, mode: number, shading: number, light: number): Bucket {
  const key = shading * KEYS_PER_SHADING + light * MODES + mode;
  return getOrMake(buckets, key, () => ({ start: 0, count: 0, mode, shading, light, isText: false, draws: [] }));
}

function isSolid(data: Float32Array, index: number, hardEdged: Uint8Array): boolean {
  const at = index * FLOATS_PER_DRAW;
  return data[at + Field.alpha] === 1 && hardEdged[(data[at + Field.frame] | 0) - FIRST_FRAME] === 1;
}

/**
 * Gives each draw its z, and lines the draws up in runs.
 *
 * z is the draw's rank in the painter's order, found by counting the draws at each y. So it is exact for any y and
 * for any number of draws at one y, which no z computed from y alone can be. Hard-edged draws then go first, the
 * nearest foremost, so that the depth test rejects what they hide.
 * Only translucent draws are drawn by rank; they test depth and write none.
 * Lights add up in any order, so they too take one run for each material.
 */
export class Planner {
  /** All ranks are below this. */
  rankCount = 0;
  private readonly sorter = new RadixSorter();
  private order = new Uint32Array(0);
  /** By draw: its slot if it is opaque and has no material, or else the complement of its `Field.blend`. */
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
    this.rankCount = 0;
    return list.views.map((view) => {
      const { passes } = view;
      if (view.sorted) for (let pass = 1; pass < passes.length; pass++) this.sort(list, passes[pass - 1], passes[pass]);
      return this.lineUp(list, view, hardEdged, queue);
    });
  }

  private sort({ sortKeys, depths }: DrawList, start: number, end: number): void {
    if (end - start < 2) return;
    const { keys, order, sorter } = this;
    let least = Infinity;
    let most = -Infinity;
    const distinct = [depths[start]];
    let oneKey = true;
    for (let i = start; i < end; i++) {
      const key = sortKeys[i];
      if (key < least && key !== -Infinity) least = key;
      if (key > most && key !== Infinity) most = key;
      if (depths[i] !== depths[i - 1] && distinct.length <= FEW_DEPTHS && !distinct.includes(depths[i]))
        distinct.push(depths[i]);
      if (key !== sortKeys[start]) oneKey = false;
    }
    if (least > most) [least, most] = [0, 0];
    const [behind, inFront] = [least - 1, most + 1];
    if (!oneKey && !sorter.sortNarrow(order, start, end, sortKeys, behind, inFront)) {
      for (let i = start; i < end; i++) keys[i] = Math.min(Math.max(sortKeys[i], behind), inFront);
      sorter.sort(order, start, end, keys);
    }
    if (distinct.length === 1) return;
    // Numbering a few depths spares the six rounds that fractions and huge numbers take.
    const places = distinct.map((depth) => distinct.filter((other) => other > depth).length);
    for (let i = start; i < end; i++) {
      if (distinct.length > FEW_DEPTHS) keys[i] = -depths[i];
      else keys[i] = i > start && depths[i] === depths[i - 1] ? keys[i - 1] : places[distinct.indexOf(depths[i])];
    }
    sorter.sort(order, start, end, keys);
  }

  private lineUp(list: DrawList, view: DrawView, hardEdged: Uint8Array, queue: Float32Array): Run[] {
    const { order, slots, keys } = this;
    const { data, extras, shadings } = list;
    const { passes, tilts, compose } = view;
    const [start, end] = [passes[0], passes[passes.length - 1]];
    const first = this.rankCount - start;
    this.rankCount += tilts ? tiltRanks(list, view, order, keys, this.sorter) : end - start;
    let slot = this.placeOpaque(list, start, end, view.sorted ? hardEdged : null);
    let farthest = slot;
    let run: Run = { start, count: slot - start, mode: Mode.opaque, shading: 0, light: 0, isText: false };
    const runs = [run];
    const buckets = new Map<number, Bucket>();
    for (let next = start; next < end; next++) {
      const index = order[next];
      const rank = first + (tilts ? start + keys[index] : next);
      let place = slots[index];
      if (place < 0) {
        let mode = ~place;
        let shading = 0;
        let light = 0;
        if (mode >= MODES) {
          const at = extrasAt(mode);
          mode %= MODES;
          shading = extras[at + Extra.shading] | 0;
          light = extras[at + Extra.light] | 0;
          const isLight = light > 0 && mode !== Mode.multipliedByLight;
          const own = shading > 0 ? shadings[shading - 1] : undefined;
          if (isLight) mode ||= Mode.add;
          else if (own?.hidden) mode = Mode.hidden;
          else if (own?.hardEdged && mode === 0 && view.sorted && isSolid(data, index, hardEdged)) mode = Mode.opaque;
          if (isLight || mode === Mode.opaque) {
            bucketFor(buckets, mode, shading, light).draws.push(index, rank);
            continue;
          }
        }
        if (mode === Mode.add && this.addIsNormal) mode = 0;
        const isText = compose !== undefined && data[index * FLOATS_PER_DRAW + Field.frame] === TEXT_FRAME;
        if (run.mode !== mode || run.shading !== shading || run.light !== light || run.isText !== isText) {
          run = { start: slot, count: 0, mode, shading, light, isText };
          runs.push(run);
        }
        if (~place < MODES && !tilts && !compose) {
          const count = this.queueAlike(queue, slot, next, end, first);
          run.count += count;
          slot += count;
          next += count - 1;
          continue;
        }
        run.count++;
        place = slot++;
      } else if (!tilts) place = --farthest;
      queue[place * 2] = index;
      queue[place * 2 + 1] = rank;
    }
    // By mode, so that a light layer has added up its lights before anything takes from them.
    const unordered = [...buckets.values()].sort((a, b) => a.mode - b.mode);
    for (const bucket of unordered) {
      queue.set(bucket.draws, slot * 2);
      bucket.start = slot;
      bucket.count = bucket.draws.length / 2;
      slot += bucket.count;
    }
    return [...unordered, ...runs].filter(({ count }) => count > 0);
  }

  /** Queues the draw at `from` in the order, and those after it that blend alike, such as particles. Returns how many. */
  private queueAlike(queue: Float32Array, slot: number, from: number, end: number, firstRank: number): number {
    const { order, slots } = this;
    const kind = slots[order[from]];
    let next = from;
    for (let at = slot * 2; next < end && slots[order[next]] === kind; next++, at += 2) {
      queue[at] = order[next];
      queue[at + 1] = firstRank + next;
    }
    return next - from;
  }

  /** Fills `slots`, and returns the first slot that is left. Without `hardEdged`, no draw is opaque. */
  private placeOpaque({ data, extras }: DrawList, start: number, end: number, hardEdged: Uint8Array | null): number {
    const { slots } = this;
    let slot = start;
    for (let index = start; index < end; index++) {
      const blend = data[index * FLOATS_PER_DRAW + Field.blend] | 0;
      const isNormal =
        blend === 0 ||
        (blend % MODES === 0 && extras[extrasAt(blend) + Extra.shading] + extras[extrasAt(blend) + Extra.light] === 0);
      slots[index] = isNormal && hardEdged !== null && isSolid(data, index, hardEdged) ? slot++ : ~blend;
    }
    return slot;
  }
}
