import { firstDifference } from '../base/data.js';
import { type DrawList, FLOATS_PER_DRAW, FLOATS_PER_EXTRAS } from '../draw/draw-list.js';
import * as Extra from '../draw/extras.js';
import * as Field from '../draw/fields.js';

/** Whether the picture depends on how far the frame is between two steps. */
function glides({ data, count, extras, extrasCount, views }: DrawList): boolean {
  for (let at = 0; at < count * FLOATS_PER_DRAW; at += FLOATS_PER_DRAW)
    if (data[at + Field.backX] || data[at + Field.backY]) return true;
  for (let at = 0; at < extrasCount * FLOATS_PER_EXTRAS; at += FLOATS_PER_EXTRAS)
    if (extras[at + Extra.backHeight]) return true;
  return views.some(({ now, before }) => firstDifference(now, before));
}

/**
 * Remembers what is on the canvas, to tell when a frame would only draw it again. It goes by the draw list, which is all
 * that a renderer knows, so no feature has to report its changes.
 */
export class ShownPicture {
  private version = 0;
  private glides = false;
  /** Copies of the list's arrays. None while something glides, so that a busy game pays for no copy. */
  private numbers: (Float32Array | Float64Array)[] = [];
  private others: unknown;

  /** Whether the list looks different at this lag from what was last given. */
  update(list: DrawList, lag: number): boolean {
    const { count, version } = list;
    let changed = false;
    if (version !== this.version) {
      this.version = version;
      this.glides = glides(list);
      const numbers = [
        list.data.subarray(0, count * FLOATS_PER_DRAW),
        list.extras.subarray(0, list.extrasCount * FLOATS_PER_EXTRAS),
        list.depths.subarray(0, count),
        list.sortKeys.subarray(0, count),
      ];
      changed = numbers.some(
        (now, i) => now.length !== this.numbers[i]?.length || now.some((value, at) => value !== this.numbers[i][at]),
      );
      if (changed) this.numbers = this.glides ? [] : numbers.map((now) => now.slice());
    }
    const others = [
      this.glides && lag,
      list.shadings.map((shading) => shading.inputs(lag)),
      list.background,
      list.texts,
      list.views.map((view) => ({ ...view, compose: 0 })),
    ];
    changed ||= !!firstDifference(this.others, others);
    this.others = others;
    return changed;
  }
}
