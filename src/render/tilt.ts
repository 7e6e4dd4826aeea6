import { clamp } from '../base/maths.js';
import type { RadixSorter } from '../base/radix-sort.js';
import {
  type DrawList,
  type DrawView,
  extrasAt,
  FLOATS_PER_DRAW,
  SORT_STEPS_PER_PIXEL,
  Tilt,
} from '../draw/draw-list.js';
import * as Extra from '../draw/extras.js';
import * as Field from '../draw/fields.js';

/** The ranks that the tilted draws of one depth share. A 24-bit depth buffer tells apart those of about eight such bands. */
const RANKS_PER_BAND = 2 ** 18;
/** What stands farther from the view than this is only known to be far. */
const FARTHEST_PIXELS = 4096;

/**
 * Ranks the draws of a view that has tilted ones, into `ranks` by draw. Returns how many ranks that takes.
 *
 * The draws of a tilted layer get a band of ranks, across which y runs evenly. The vertex shader finds each vertex's
 * place in it from y and height. What is worked out here is the band's start, and a nudge that breaks ties.
 */
export function tiltRanks(
  list: DrawList,
  view: DrawView,
  order: Uint32Array,
  ranks: Float64Array,
  sorter: RadixSorter,
): number {
  const { data, extras, depths, sortKeys } = list;
  const { passes, viewport, now, before, originY } = view;
  const extrasOf = (index: number): number => extrasAt(data[index * FLOATS_PER_DRAW + Field.blend]);
  const footOf = (index: number): number =>
    clamp(sortKeys[index] / SORT_STEPS_PER_PIXEL - originY, -FARTHEST_PIXELS, FARTHEST_PIXELS);
  const reach = (viewport.width + viewport.height) / 2 / Math.min(now.zoom, before.zoom) + Math.abs(before.y);
  let next = 0;
  for (let start = passes[0], end = start; start < passes[passes.length - 1]; start = end) {
    // Draws of one depth and one pass that sort by y.
    const depth = depths[order[start]];
    const last = passes.find((each) => each > start) as number;
    let [tilts, least, most] = [false, 0, 0];
    for (; end < last && depths[order[end]] === depth && Number.isFinite(sortKeys[order[end]]); end++) {
      const index = order[end];
      const at = extrasOf(index);
      const tilt = at < 0 ? 0 : extras[at + Extra.tilt];
      const ground = tilt > Tilt.upright ? extras[at + Extra.height] : footOf(index);
      tilts ||= tilt > 0;
      least = Math.min(least, ground);
      most = Math.max(most, ground);
      ranks[index] = tilt ? extras[at + Extra.ownerHeight] : 0;
    }
    if (!tilts) {
      end = Math.max(end, start + 1);
      for (let i = start; i < end; i++) {
        const at = extrasOf(order[i]);
        if (at >= 0) extras[at + Extra.tilt] = 0;
        ranks[order[i]] = next++;
      }
      continue;
    }
    // At one y, the higher is in front.
    sorter.sort(order, start, end, ranks);
    sorter.sort(order, start, end, sortKeys);
    const perPixel = Math.ceil(RANKS_PER_BAND / (most - least + 2 * reach));
    const zero = next + Math.ceil((reach - least) * perPixel);
    for (let i = start; i < end; i++) {
      const index = order[i];
      const at = extrasOf(index);
      const tilt = at < 0 ? 0 : extras[at + Extra.tilt];
      const foot = footOf(index);
      if (tilt) {
        extras[at + Extra.foot] = foot;
        extras[at + Extra.ranksPerPixel] = perPixel;
      }
      if (tilt > Tilt.upright) {
        // A little lower than it is, so that it cuts off no feet. Shadows and the like lie between it and them.
        ranks[index] = zero - perPixel * (tilt === Tilt.ground ? 1 : 0.75 - (0.5 * (i - start)) / (end - start));
      } else {
        next = Math.max(next + 1, zero + foot * perPixel);
        ranks[index] = tilt ? next - foot * perPixel : next;
      }
    }
    next = Math.ceil(Math.max(next, zero + most * perPixel) + reach * perPixel);
  }
  return next;
}
