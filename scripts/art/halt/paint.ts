import { palette as p } from '../../../stories/assets/palette.js';
import type { Bitmap, Legend } from '../bitmap.js';
import { shapeOf } from '../showcase/lettering.js';
import { mix } from '../showcase/paint.js';

export const BLUSH = mix(p.skin, p.red, 0.3);
export const TAN = mix(p.skin, p.clay, 0.45);

/** One letter to a colour, in every drawing of this story. */
export const INKS: Legend = {
  ...{ k: p.ink, n: p.night, d: p.dusk, l: p.slate, t: p.stone, m: p.mist, w: p.cream },
  ...{ P: p.pine, M: p.moss, G: p.grass, b: p.bark, e: p.earth, c: p.clay, s: p.skin, S: TAN, u: BLUSH },
  ...{ W: p.wine, r: p.red, o: p.orange, g: p.gold, N: p.navy, B: p.blue, i: p.ice },
};

/** A line through points, given as x, y, x, y and so on. */
export function stroke(bitmap: Bitmap, points: readonly number[], colour: number, width = 1): Bitmap {
  for (let i = 0; i + 3 < points.length; i += 2) {
    const [x, y, toX, toY] = points.slice(i);
    const length = Math.max(1, Math.abs(toX - x), Math.abs(toY - y));
    for (let t = 0; t <= length; t++)
      bitmap.rect(
        Math.round(x + ((toX - x) * t) / length),
        Math.round(y + ((toY - y) * t) / length),
        width,
        width,
        colour,
      );
  }
  return bitmap;
}

export function write(bitmap: Bitmap, text: string, left: number, top: number, colour: number): Bitmap {
  const holds = shapeOf(text);
  return bitmap.paint((x, y) => (x >= left && holds(x - left, y - top) ? colour : undefined));
}

/** A threshold in (0, 1) for an ordered dither. */
export function dither(x: number, y: number): number {
  return ([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5][(y % 4) * 4 + (x % 4)] + 0.5) / 16;
}
