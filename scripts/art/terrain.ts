import { palette as p } from '../../stories/assets/palette.js';
import { Bitmap, noise, shade } from './bitmap.js';

const tile = (colourAt: (x: number, y: number) => number | undefined): Bitmap => new Bitmap(16, 16).paint(colourAt);

function turf(x: number, y: number, seed: number): number {
  if (noise(x + seed, y) < 0.025 || noise(x + seed, y + 1) < 0.025) return p.leaf;
  return noise((x >> 1) + seed, y + 40) < 0.03 ? p.moss : p.grass;
}

/** `y` counts from the top of the cliff, across two tiles. */
function rock(x: number, y: number): number {
  const fringe = 2 + Math.floor(noise(x >> 1, 3) * 3);
  if (y <= fringe) return y === fringe ? p.bark : y === fringe - 1 ? p.moss : p.grass;
  const course = Math.floor((y + noise(x >> 2, 7) * 2) / 5);
  const isCrack = (x + course * 5) % 8 === 0 && noise((x + course * 5) >> 3, course) < 0.7;
  if (y > 29 || isCrack || Math.floor((y + 1 + noise(x >> 2, 7) * 2) / 5) > course) return p.bark;
  return shade(
    [p.bark, p.earth, p.earth, p.clay, p.clay],
    1.05 - y / 42 - noise(((x + course * 5) >> 3) & 1, course) * 0.25,
  );
}

function sand(x: number, y: number, seed: number): number {
  const grain = noise((x >> 1) + seed, y + 70);
  return grain < 0.025 ? p.clay : grain > 0.98 ? p.cream : p.skin;
}

/** `x` counts across both halves of the bridge. */
function planks(x: number, y: number): number | undefined {
  if (x === 2 || x === 29) return y % 4 === 3 ? p.clay : p.gold;
  if (x === 0 || x === 31) return y % 4 === 3 ? undefined : p.bark;
  return y % 4 === 3 ? p.bark : y % 4 === 0 && noise(x >> 3, y) < 0.8 ? p.clay : p.earth;
}

function bricks(x: number, y: number): number {
  const across = (x + (y & 8 ? 8 : 0)) % 16;
  if (across === 15 || y % 8 === 7) return p.bark;
  return y % 8 === 0 ? p.skin : y % 8 === 6 || noise(x, y + 9) < 0.06 ? p.earth : p.clay;
}

/** Paler and warmer than the palette's stone, so that it takes the colour of a light. */
function paving(x: number, y: number): number {
  const across = (x + (y & 16 ? 16 : 0)) % 32;
  if (across === 0 || y % 16 === 0 || noise(x, y) < 0.012) return 0x8c8490;
  if (y % 16 === 1 && across < 20) return p.cream;
  return noise(((x + (y & 16)) >> 5) & 1, y >> 4) < 0.5 ? 0xd4c8bc : 0xc4bab4;
}

export const terrain = {
  paving: new Bitmap(64, 64).paint(paving),
  terrain: Bitmap.sheet([
    tile((x, y) => turf(x, y, 0)),
    tile((x, y) => turf(x, y, 50)),
    tile(
      (x, y) =>
        [undefined, p.pine, p.lime, p.leaf][y + Math.round(noise(x >> 1, 5))] ?? (y ? turf(x, y, 0) : undefined),
    ),
    tile((x, y) => rock(x, y)),
    tile((x, y) => rock(x, y + 16)),
    tile((x, y) => (y < 3 + ((x + y) & 1) * 2 ? p.clay : sand(x, y, 20))),
    tile((x, y) => sand(x, y, 0)),
    tile((x, y) => planks(x, y)),
    tile((x, y) => planks(x + 16, y)),
    tile(bricks),
  ]),
};
