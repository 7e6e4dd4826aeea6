import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, type Ramp, shade } from '../bitmap.js';
import type { Sheet } from './aseprite.js';
import { lathe, times } from './paint.js';

function flame(frame: number, ramp: Ramp): Bitmap {
  const turn = (frame / 6) * 2 * Math.PI;
  return new Bitmap(16, 16).paint((x, y) => {
    const up = (13.5 - y) / (12 + Math.sin(turn * 2) * 1.5);
    if (up < 0 || up > 1) return undefined;
    const half = 5.6 * Math.sin(Math.sqrt(up) * 2.6 + 0.5) * (1 - up * 0.45);
    const across = Math.abs(x - 7.5 - Math.sin(up * 5 - turn) * up * 2) / half;
    return across <= 1 ? shade(ramp, 1.2 - across * 0.7 - up * 0.75) : undefined;
  });
}

function heart(ramp: Ramp, gleam: number): Bitmap {
  const rows = '.bb...bb. bmbb.bbba bmbbbbbba bbbbbbbba .bbbbbba. ..bbbba.. ...bba... ....a....';
  return new Bitmap(16, 16).stamp(rows, { a: ramp[0], b: ramp[1], m: gleam }, 4, 5).outline();
}

function gem(ramp: Ramp): Bitmap {
  return lathe(new Bitmap(16, 16), 8, 2, 12, (row) => Math.min(1 + row, 7.2 - row * 0.58), ramp).outline();
}

function slash(frame: number): Bitmap {
  const [from, to] = [
    [-1.5, 0],
    [-1.4, 1.2],
    [-0.4, 1.5],
    [0.7, 1.5],
  ][frame];
  return new Bitmap(56, 56).paint((x, y) => {
    const [reach, angle] = [Math.hypot(x - 27.5, y - 27.5), Math.atan2(y - 27.5, x - 27.5)];
    const isBlade = frame < 3 && Math.abs(angle - to) * reach < 1.2;
    if (isBlade && reach > 6 && reach < 24) return reach < 10 ? p.gold : p.cream;
    const along = (angle - from) / (to - from);
    if (along < 0 || along > 1 || reach > 26 || reach < 25 - along * [8, 12, 8, 3][frame]) return undefined;
    return reach > 23 ? p.cream : reach > 19 ? p.gold : [p.orange, 0.8];
  });
}

function haze(width: number, height: number, colour: number, alphaAt: (distance: number) => number): Bitmap {
  return new Bitmap(width, height).paint((x, y) => [
    colour,
    alphaAt(Math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1)),
  ]);
}

export const effects: Record<string, Sheet> = {
  bits: {
    origin: [8, 13],
    tags: {
      flame: [times(6, (frame) => flame(frame, [p.red, p.orange, p.gold, p.cream])), 90],
      soul: [times(6, (frame) => flame(frame, [p.blue, p.sky, p.ice, p.cream])), 80],
      orb: [
        times(2, (swell) =>
          new Bitmap(16, 16).ball(8, 9, 3.6 + swell * 0.7, 3.6 + swell * 0.7, [p.red, p.pink, p.cream]).outline(p.wine),
        ),
        90,
      ],
      heart: [[heart([p.wine, p.red], p.cream)]],
      'heart-empty': [[heart([p.night, p.dusk], p.slate)]],
      gem: [[gem([p.blue, p.sky, p.ice, p.cream])]],
      'gem-dark': [[gem([p.night, p.dusk, p.slate])]],
    },
  },
  slash: { origin: [28, 28], tags: { swing: [times(4, slash), 45] } },
};

export const hazes = {
  // White, so that a tint gives it any colour.
  light: haze(128, 128, 0xffffff, (distance) => Math.max(0, 1 - distance) ** 2),
  shade: haze(48, 20, p.ink, (distance) => 0.55 * Math.max(0, Math.min(1, (1 - distance) * 1.8))),
  vignette: haze(384, 216, p.ink, (distance) => Math.min(0.8, Math.max(0, distance - 0.55) ** 2 * 1.15)),
};
