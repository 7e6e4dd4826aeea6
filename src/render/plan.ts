import { getOrMake } from '../base/collections.js';
import { type DrawList, type DrawView, extrasAt, FLOATS_PER_DRAW, MODES, Mode } from '../draw/draw-list.js';
import * as Extra from '../draw/extras.js';
import * as Field from '../draw/fields.js';
import { TEXT_FRAME } from '../draw/frames.js';
import { FIRST_FRAME } from './atlas.js';
import { PainterOrder, stretchesOf } from './painter-order.js';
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
  private readonly painterOrder = new PainterOrder();
  private order: Uint32Array = new Uint32Array(0);
  /** By draw: its `Field.blend` or, if it is opaque and has no material, the complement of its number among those. */
  private blends = new Int32Array(0);

  /** On an opaque canvas, `add` is `normal` with no alpha, so the two share a run. */
  constructor(private readonly addIsNormal: boolean) {}

  /** Writes a draw's index and rank into each slot of `queue`. Returns each view's runs. */
  plan(list: DrawList, hardEdged: Uint8Array, queue: Float32Array): Run[][] {
    if (this.blends.length < list.count) this.blends = new Int32Array(list.depths.length);
    this.order = this.painterOrder.of(list);
    this.rankCount = 0;
    return list.views.map((view) => this.lineUp(list, view, hardEdged, queue));
  }

  private lineUp(list: DrawList, view: DrawView, hardEdged: Uint8Array, queue: Float32Array): Run[] {
    const { order, blends } = this;
    const { keys, sorter } = this.painterOrder;
    const { data, extras, shadings } = list;
    const { passes, tilts, compose } = view;
    const [start, end] = [passes[0], passes[passes.length - 1]];
    const first = this.rankCount - start;
    this.rankCount += tilts ? tiltRanks(list, view, order, keys, sorter) : end - start;
    let slot = start + this.findOpaque(list, start, end, view.sorted ? hardEdged : null);
    let farthest = slot;
    let run: Run = { start, count: slot - start, mode: Mode.opaque, shading: 0, light: 0, isText: false };
    const runs = [run];
    const buckets = new Map<number, Bucket>();
    for (let next = start; next < end; next++) {
      const index = order[next];
      const rank = first + (tilts ? start + keys[index] : next);
      const blend = blends[index];
      let place: number;
      if (blend < 0) place = tilts ? start + ~blend : --farthest;
      else {
        let mode = blend;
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
        if (blend < MODES && !tilts && !compose) {
          const count = this.queueAlike(queue, slot, next, end, first);
          run.count += count;
          slot += count;
          next += count - 1;
          continue;
        }
        run.count++;
        place = slot++;
      }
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
    const { order, blends } = this;
    const blend = blends[order[from]];
    let next = from;
    for (let at = slot * 2; next < end; next++, at += 2) {
      const index = order[next];
      if (blends[index] !== blend) break;
      queue[at] = index;
      queue[at + 1] = firstRank + next;
    }
    return next - from;
  }

  /** Fills `blends`, and returns how many draws are opaque. Without `hardEdged`, none is. */
  private findOpaque(list: DrawList, start: number, end: number, hardEdged: Uint8Array | null): number {
    const { data, extras } = list;
    const { blends } = this;
    let count = 0;
    for (const [from, to, isBatch] of stretchesOf(list, start, end)) {
      if (isBatch) blends.fill(data[from * FLOATS_PER_DRAW + Field.blend], from, to);
      for (let index = isBatch ? to : from; index < to; index++) {
        const blend = data[index * FLOATS_PER_DRAW + Field.blend] | 0;
        const isNormal =
          blend === 0 ||
          (blend % MODES === 0 &&
            extras[extrasAt(blend) + Extra.shading] + extras[extrasAt(blend) + Extra.light] === 0);
        const isOpaque = isNormal && hardEdged !== null && isSolid(data, index, hardEdged);
        blends[index] = isOpaque ? ~count++ : blend;
      }
    }
    return count;
  }
}
