import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, noise, type Ramp } from '../bitmap.js';
import { lathe, mix } from './paint.js';

interface Hour {
  /** From the zenith to the horizon. */
  readonly sky: Ramp;
  readonly orb: readonly [x: number, y: number, radius: number];
  readonly land: number;
  /** What the land fades to, far away. */
  readonly haze: number;
  readonly windows: number;
  readonly stars: number;
}

function wave(x: number, seed: number): number {
  return Math.sin(x / 41 + seed) * 0.55 + Math.sin(x / 17 + seed * 3) * 0.3 + Math.sin(x / 6.3 + seed * 7) * 0.1;
}

/** The tower, seen from the hero's camp. */
function vista({ sky, orb, land, haze, windows, stars }: Hour): Bitmap {
  const horizon = sky[sky.length - 1];
  const picture = new Bitmap(384, 216).paint((x, y) => {
    const band = Math.floor(Math.min(0.999, (y + ((x + y) % 2) * 2) / 160) * 4 * (sky.length - 1)) / 4;
    const colour = mix(sky[Math.floor(band)], sky[Math.floor(band) + 1], band % 1);
    const away = Math.hypot(x - orb[0], y - orb[1]) / orb[2];
    if (away < 1) return p.cream;
    if (noise(x, y) < stars * (1 - y / 130)) return mix(colour, p.cream, 0.3 + noise(y, x) * 0.7);
    const isCloud = Math.abs(((y + 400 + wave(x, y >> 5) * 3) % 32) - 16) < wave(x * 0.7, (y >> 5) * 2.3) * 5 && y > 70;
    return mix(
      isCloud ? mix(colour, horizon, 0.45) : colour,
      p.cream,
      Math.max(0, Math.ceil((2.2 - away) * 2.5)) * 0.06,
    );
  });
  const far = (distance: number): number => mix(land, haze, distance);
  const ridge = (top: (x: number) => number, colour: number, rim = colour): Bitmap =>
    picture.paint((x, y) => (y < top(x) ? undefined : y < top(x) + 1.5 ? rim : colour));
  const pines = (ground: (x: number) => number, size: number, colour: number): void => {
    for (let x = 0; x < 390; x += size / 3 + noise(x, size) * size * 0.5) {
      const height = Math.round(size * (0.7 + noise(size, x) * 0.7));
      lathe(picture, x, Math.round(ground(x)) - height + 3, height, (row) => 0.6 + row * 0.2 + (row % 4) * 0.45, [
        colour,
      ]);
    }
    ridge(ground, colour);
  };
  ridge((x) => 140 + wave(x * 1.3, 2) * 18, far(0.62), far(0.8));
  ridge((x) => 156 + wave(x, 5) * 12, far(0.42), far(0.55));
  const stone = [far(0.08), far(0.14), far(0.26)];
  for (const [x, top, half] of [
    [272, 128, 6],
    [320, 120, 7],
    [296, 138, 26],
  ]) {
    lathe(picture, x, top, 50, half, stone);
    if (half < 10) lathe(picture, x, top - 16, 16, (row) => 0.6 + row * 0.55, stone);
  }
  lathe(picture, 296, 98, 70, (row) => (row < 7 ? 13 : 9 + row * 0.04), stone);
  for (const x of [283, 290, 298, 305]) picture.rect(x, 94, 4, 4, stone[1]);
  for (const [x, y] of [
    [295, 110],
    [291, 124],
    [299, 136],
    [271, 133],
    [319, 126],
    [283, 146],
    [308, 146],
  ])
    picture.rect(x, y, 2, 5, windows);
  ridge((x) => 156 + ((x - 296) / 17) ** 2 + wave(x * 3, 1) * 2, far(0.14), far(0.3));
  pines((x) => 186 + wave(x, 9) * 6, 13, far(0.2));
  pines((x) => 208 + wave(x, 4) * 5, 22, far(0.07));
  const cliff = (x: number): number => 174 + (Math.max(0, x - 112) / 5) ** 2 + wave(x * 2, 3) * 1.2;
  ridge((x) => cliff(x) - (noise(x, 3) > 0.7 ? 2 : 0), mix(land, p.moss, 0.75), mix(land, p.leaf, 0.6));
  ridge((x) => cliff(x) + 7 + noise(x >> 1, 1) * 4, p.ink, p.pine);
  lathe(picture, 14, 84, 96, (row) => 0.6 + row * 0.2 + (row % 11) * 0.9, [p.ink]);
  return lathe(picture, 38, 128, 50, (row) => 0.6 + row * 0.18 + (row % 8) * 0.8, [p.ink]);
}

export const vistas = {
  night: vista({
    sky: [p.ink, p.night, p.plum, p.violet],
    orb: [300, 104, 27],
    land: p.ink,
    haze: p.violet,
    windows: p.pink,
    stars: 0.008,
  }),
  dawn: vista({
    sky: [p.navy, p.violet, p.pink, p.orange, p.gold],
    orb: [214, 136, 24],
    land: p.night,
    haze: p.pink,
    windows: p.gold,
    stars: 0,
  }),
};
