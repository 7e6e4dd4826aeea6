import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, noise, shade } from '../bitmap.js';
import { lettering } from '../showcase/lettering.js';
import { mix, times } from '../showcase/paint.js';
import { diamond, TILE_HEIGHT, TILE_WIDTH } from './ground.js';

const [WIDTH, HEIGHT, WHITE] = [384, 272, 0xffffff];
const SKY = [
  p.navy,
  mix(p.navy, p.blue, 0.6),
  p.blue,
  p.sky,
  mix(p.sky, p.pink, 0.55),
  mix(p.pink, p.skin, 0.6),
  p.skin,
];
const BANDS = SKY.flatMap((colour, i) => times(3, (step) => mix(colour, SKY[i + 1] ?? colour, step / 3)));

const sky = new Bitmap(WIDTH, HEIGHT).paint((x, y) => shade(BANDS, (y + ((x + y) % 2) * 3) / HEIGHT));
for (const [x, y, size] of [
  [30, 76, 14],
  [300, 78, 6],
  [356, 72, 11],
]) {
  const haze = (colour: number): number => mix(colour, shade(BANDS, y / HEIGHT), 0.62);
  sky
    .paint((px, py) => {
      const hang = (size - Math.abs(px - x)) * (0.8 + noise(px >> 1, y) * 0.5);
      return py >= y && py < y + hang ? haze(px < x ? p.earth : p.night) : undefined;
    })
    .ball(x, y, size, size / 3.5, [haze(p.grass), haze(p.leaf)])
    .ball(x - size / 3, y - size / 3, size / 3.5, size / 3, [haze(p.pine), haze(p.moss)]);
}

/** A bank of cloud whose two ends meet. */
function clouds(seed: number, ramp: readonly number[]): Bitmap {
  const bank = new Bitmap(WIDTH, 80).rect(0, 34, WIDTH, 46, ramp[1]);
  for (let i = 0; i < 16; i++) {
    const [x, y, radius] = [
      ((i * 7) % 16) * 24 + noise(i, seed) * 10,
      26 + noise(seed, i) * 14,
      13 + noise(i, i + seed) * 11,
    ];
    for (const wrap of [-WIDTH, 0, WIDTH]) {
      bank
        .ball(x + wrap, y, radius * 1.3, radius, [ramp[2]])
        .ball(x + wrap + 2, y + 4, radius * 1.3, radius, [ramp[1]]);
    }
  }
  return bank.paint((x, y) => (y + ((x + y) % 2) * 4 > 62 ? ramp[0] : undefined));
}

/** White, so that a tint gives each any colour. */
function cell(keeps: (edge: number, along: number) => boolean): Bitmap {
  return diamond(new Bitmap(TILE_WIDTH, TILE_HEIGHT), 0, (u, v) => {
    const [across, down] = [Math.min(u, 1 - u), Math.min(v, 1 - v)];
    return keeps(Math.min(across, down), Math.max(across, down)) ? WHITE : undefined;
  });
}

const burst = animate(5, (frame) =>
  new Bitmap(32, 32).paint((x, y) => {
    const [far, angle] = [Math.hypot(x - 15.5, y - 15.5), Math.atan2(y - 15.5, x - 15.5)];
    const ray = Math.abs(Math.cos(angle * 4)) ** 6;
    return far >= frame * 3.2 - 2 && far < 4 + frame * 1.4 + ray * 7 && (frame < 2 || ray > 0.4) ? WHITE : undefined;
  }),
);

export const pictures = {
  sky,
  farClouds: clouds(3, [mix(p.pink, p.skin, 0.5), mix(p.pink, p.cream, 0.5), mix(p.skin, p.cream, 0.7)]),
  nearClouds: clouds(8, [mix(p.pink, p.cream, 0.6), mix(p.pink, p.cream, 0.85), WHITE]),
  cell: cell((edge) => edge > 0.05),
  rim: cell((edge) => edge > 0.05 && edge <= 0.1),
  cursor: cell((edge, along) => edge <= 0.1 && along < 0.33),
  pointer: new Bitmap(9, 7).stamp('wwwwwww .wwwww. ..www.. ...w...', { w: WHITE }, 1, 1).outline(),
  arrow: new Bitmap(14, 5)
    .stamp('bb.......m.. .aaaaaaaammm bb.......m..', { a: p.clay, b: p.cream, m: p.mist }, 1, 1)
    .outline(),
  orb: new Bitmap(14, 5).ball(10, 2.5, 3.5, 2.5, [WHITE]).stamp('..w.www w.wwwww ...w.ww', { w: WHITE }, 0, 1),
  panel: new Bitmap(9, 9)
    .stamp('.lllll. lmmmmml lmmmmml lmmmmml lmmmmml dmmmmmd .ddddd.', { l: p.slate, m: p.night, d: p.dusk }, 1, 1)
    .outline(),
  burst,
  font: lettering.font,
};
