import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, noise, shade } from '../bitmap.js';
import { mix, times } from '../showcase/paint.js';

export const [TILE_WIDTH, TILE_HEIGHT] = [40, 20];
/** How far the rock hangs below a cell. */
export const CLIFF = 36;
const WATER_DROP = 3;

/** Gives a colour to a point of a cell's top, by how far it is along the column and the row, from 0 to 1. */
type Surface = (u: number, v: number, x: number, y: number) => number | undefined;

export function diamond(bitmap: Bitmap, top: number, surface: Surface): Bitmap {
  return bitmap.paint((x, y) => {
    const [across, down] = [(x + 0.5 - bitmap.width / 2) / TILE_WIDTH, (y + 0.5 - top) / TILE_HEIGHT];
    const [u, v] = [down + across, down - across];
    return u >= 0 && u < 1 && v >= 0 && v < 1 ? surface(u, v, x, y) : undefined;
  });
}

/** The two faces under a cell. `colourAt` gets the depth below the top's edge. */
function faces(colourAt: (x: number, depth: number) => number | undefined): Bitmap {
  return new Bitmap(TILE_WIDTH, TILE_HEIGHT + CLIFF).paint((x, y) => {
    const depth = y - Math.floor(TILE_HEIGHT - Math.abs(x + 0.5 - TILE_WIDTH / 2) / 2);
    const colour = depth >= -1 ? colourAt(x, depth) : undefined;
    return colour === undefined ? undefined : mix(colour, p.night, x < TILE_WIDTH / 2 ? 0.06 : 0.36);
  });
}

function rock(seed: number, lip: number): (x: number, depth: number) => number | undefined {
  return (x, depth) => {
    const hang = 17 + noise((x + 2) >> 3, seed) * 12 + noise(x >> 1, seed + 9) * 3 - Math.abs(((x + 2) % 8) - 3.5);
    if (depth > hang) return undefined;
    const turf = 2 + noise(x >> 1, seed) * 3;
    if (depth < turf) return lip;
    if (depth < turf + 1) return p.bark;
    if (depth < 10 + noise(x >> 2, seed + 3) * 3) return noise(x >> 1, depth + seed) > 0.86 ? p.clay : p.earth;
    const block = noise((x + (depth >> 2) * 3) >> 2, (depth >> 2) + seed);
    return shade([p.night, p.dusk, p.slate, p.stone], 0.95 - depth / 42 + (block - 0.6) * 0.45);
  };
}

function grass(seed: number): Bitmap {
  const base = seed % 2 ? mix(p.leaf, p.grass, 0.18) : mix(p.leaf, p.grass, 0.42);
  const tile = diamond(faces(rock(seed, p.grass)), 0, (u, v) =>
    Math.max(u, v) > 0.95 ? mix(base, p.moss, 0.3) : Math.min(u, v) < 0.05 ? mix(base, p.lime, 0.3) : base,
  );
  for (let i = 0; i < 4; i++) {
    const [x, y] = [10 + Math.floor(noise(seed, i) * 19), 6 + Math.floor(noise(i, seed + 40) * 8)];
    if (seed > 3 && i < 2) tile.dot(x, y, [p.cream, p.pink, p.gold][(seed + i) % 3]).dot(x, y + 1, p.moss);
    else tile.stamp('a.a .b.', { a: mix(base, p.lime, 0.55), b: mix(base, p.moss, 0.4) }, x, y);
  }
  return tile;
}

function road(): Bitmap {
  return diamond(grass(1), 0, (u, v, x, y) => {
    const margin = Math.min(u, 1 - u) - 0.06 - noise(Math.floor(v * 7), u > 0.5 ? 1 : 2) * 0.14;
    if (margin < 0) return undefined;
    if (margin < 0.05) return p.clay;
    return mix(p.skin, p.clay, noise(x >> 1, y) > 0.88 ? 0.7 : 0.35);
  });
}

function water(frame: number, deep: number): Bitmap {
  const falling = faces((x, depth) => {
    if (depth < WATER_DROP - 1) return undefined;
    if (x < TILE_WIDTH / 2) return rock(5, deep)(x, depth);
    const streak = (depth - frame * 3 + Math.floor(noise(x, 4) * 12) + 24) % 12;
    if (depth > 24 + noise(x, 8) * 12 || (depth > 20 && streak > 7)) return undefined;
    return depth < WATER_DROP + 2 || streak < 2 ? 0xffffff : streak < 7 ? p.ice : p.sky;
  });
  return diamond(falling, WATER_DROP, (u, v) => {
    const lane = Math.floor(v * 9);
    const ripple = (u - frame / 4 + noise(lane, 3) + 1) % 1;
    if (v < 0.1) return mix(deep, p.navy, 0.5);
    return lane % 2 === 0 && ripple < 0.22 && (v * 9) % 1 < 0.6 ? mix(deep, p.ice, 0.6) : deep;
  });
}

function ford(frame: number): Bitmap {
  const tile = water(frame, mix(p.blue, p.sky, 0.55));
  for (const [x, y] of [
    [26, 9],
    [19, 12],
    [12, 14],
    [24, 15],
  ]) {
    tile.ball(x, y + 1, 4.6, 2.4, [p.ice]).ball(x, y, 3.6, 2.2, [p.slate, p.stone, p.mist]);
  }
  return tile;
}

function bridge(): Bitmap {
  const deck = (top: number, surface: Surface): Bitmap => diamond(new Bitmap(TILE_WIDTH, 24), top, surface);
  const plank = (v: number): number =>
    (v * 5) % 1 > 0.78 ? p.earth : mix(p.clay, p.gold, noise(Math.floor(v * 5), 1) * 0.4);
  return water(0, p.blue)
    .paste(
      deck(2, (u) => (u > 0.06 && u < 0.94 ? p.bark : undefined)),
      0,
      0,
    )
    .paste(
      deck(0, (u, v) => (u <= 0.06 || u >= 0.94 ? undefined : u < 0.16 || u > 0.84 ? p.earth : plank(v))),
      0,
      0,
    );
}

function brush(): Bitmap {
  const tile = diamond(grass(2), 0, (u, v) => (Math.hypot(u - 0.5, v - 0.5) < 0.5 ? p.moss : undefined));
  for (const [x, y] of [
    [20, 5],
    [12, 8],
    [28, 8],
    [20, 10],
    [14, 12],
    [26, 12],
    [20, 14],
  ]) {
    tile.ball(x, y + 1, 5, 3, [p.pine]).ball(x, y, 4.6, 3, [p.pine, p.moss, p.grass, p.leaf], 0.5);
    if (noise(x, y) > 0.45) tile.dot(x + 1, y - 1, p.red);
  }
  return tile;
}

/** Each kind of ground, with its variants or the frames of its animation. */
export const ground = {
  grass: times(8, grass),
  road: [road()],
  bridge: [bridge()],
  brush: [brush()],
  water: times(4, (frame) => water(frame, p.blue)),
  ford: times(4, ford),
};
