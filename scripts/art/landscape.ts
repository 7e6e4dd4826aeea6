import { palette as p } from '../../stories/assets/palette.js';
import { animate, Bitmap, noise, type Ramp, shade } from './bitmap.js';

const TUFTS = ['l.l .l.', 'm...m .m.m.', '.m. mm.', 'l', 'm.m', 'l..l .l.l', 'm'];
const FLOWERS = ['.c. cgc .c. .m.', '.p. pgp .p. .m.', 'g m'];

function grass(): Bitmap {
  const bitmap = new Bitmap(128, 128).rect(0, 0, 128, 128, p.grass);
  const legend = { l: p.leaf, m: p.moss, c: p.cream, g: p.gold, p: p.pink };
  for (let cell = 0; cell < 64; cell++) {
    const kinds = noise(cell, 1) < 0.1 ? FLOWERS : TUFTS;
    const [x, y] = [(cell % 8) * 16 + noise(cell, 2) * 11, (cell >> 3) * 16 + noise(cell, 3) * 12].map(Math.floor);
    bitmap.stamp(kinds[cell % kinds.length], legend, x, y);
  }
  return bitmap;
}

function flagstones(): Bitmap {
  return new Bitmap(64, 64).paint((x, y) => {
    const across = (x + (y & 16 ? 16 : 0)) % 32;
    const isJoint = across === 0 || y % 16 === 0;
    if (isJoint) return noise(x >> 1, y >> 1) < 0.85 ? p.night : p.dusk;
    return noise(x, y) < 0.012 ? p.night : y % 16 === 1 && across < 8 ? p.slate : p.dusk;
  });
}

/** Frame bits say which sides are open to the air: 1 top, 2 right, 4 bottom, 8 left. */
function groundTile(open: number): Bitmap {
  return new Bitmap(16, 16).paint((x, y) => {
    const [top, right, bottom, left] = [y, 15 - x, 15 - y, x].map((gap, side) => (open & (1 << side) ? gap : 99));
    const corner = Math.min(top, bottom) + Math.min(left, right);
    const depth = Math.min(top, right, bottom, left, corner - 1);
    const turf = 4 + Math.floor(noise(x >> 1, 9) * 3);
    if (depth < 0) return undefined;
    if (depth === 0) return p.ink;
    if (top < turf) return top === 1 ? p.lime : top < turf - 1 ? p.leaf : p.grass;
    if (top === turf || bottom < 3 || right === 1) return p.bark;
    if (left === 1) return p.clay;
    const pebble = noise(x >> 1, (y >> 1) + 20);
    return pebble < 0.05 ? (y & 1 ? p.bark : p.clay) : pebble > 0.95 && y & 1 ? p.bark : p.earth;
  });
}

/** Ground under a surface that starts `start` pixels below the tile's top, and rises by `rise` over its width. */
function slopeTile(start: number, rise: number): Bitmap {
  return new Bitmap(16, 16).paint((x, y) => {
    const top = y - Math.floor(start - ((x + 0.5) * rise) / 16);
    const turf = 5 + Math.floor(noise(x >> 1, 9) * 3);
    if (top < 0) return undefined;
    if (top < turf) return [p.ink, p.lime][top] ?? (top < turf - 1 ? p.leaf : p.grass);
    const pebble = noise(x >> 1, (y >> 1) + 20);
    return top === turf || (pebble > 0.95 && y & 1) ? p.bark : pebble < 0.05 ? (y & 1 ? p.bark : p.clay) : p.earth;
  });
}

/** A steep slope and the tile under it; then a gentle one's lower half, the tile under that, and its upper half. */
const SLOPES = [
  [16, 16],
  [0, 16],
  [16, 8],
  [0, 8],
  [8, 8],
];

function ledge(): Bitmap {
  const plank = new Bitmap(16, 16).paint((x, y) =>
    x === 15 && y % 5 !== 0 && y < 5 ? p.bark : [p.ink, p.skin, p.clay, p.clay, p.earth, p.ink][y],
  );
  return plank.dot(3, 3, p.bark).dot(11, 3, p.bark);
}

/** The tile set of the platformer's LDtk project: the ground, and below it the slopes up, those down, and the ledge. */
function platformerTiles(): Bitmap {
  const up = SLOPES.map(([start, rise]) => slopeTile(start, rise));
  const below = Bitmap.sheet([...up, ...up.map((tile) => tile.mirrored()), ledge()]);
  return new Bitmap(256, 32).paste(animate(16, groundTile), 0, 0).paste(below, 0, 16);
}

function lift(): Bitmap {
  const slab = new Bitmap(48, 14).paint((x, y) => {
    const inset = Math.max(1, (y - 6) * 2);
    if (y < 1 || y > 10 || x < inset || x > 47 - inset) return undefined;
    return y === 1 ? p.mist : y > 6 ? p.dusk : y === 6 || x % 12 === 11 ? p.slate : p.stone;
  });
  return slab.stamp('.iii. isssb .sbb. ..b..', { i: p.ice, s: p.sky, b: p.blue }, 22, 8).outline();
}

/** A skyline that repeats seamlessly, since each wave fits its width a whole number of times. */
function ridge(
  height: number,
  waves: readonly (readonly [cycles: number, size: number])[],
  ramp: Ramp,
  sharp: boolean,
): Bitmap {
  const curve = (angle: number): number => (sharp ? Math.asin(Math.sin(angle)) / (Math.PI / 2) : Math.sin(angle));
  const skyline = (x: number): number =>
    waves.reduce((sum, [cycles, size]) => sum + size * (1 + curve((x / 128) * Math.PI * cycles + cycles)), 0);
  return new Bitmap(256, height).paint((x, y) => {
    const below = y - skyline(x);
    if (below < 0) return undefined;
    const lit = sharp ? skyline(x + below / 3 + 1) < skyline(x + below / 3) && below < 26 - y / 4 : below < 2;
    return ramp[lit ? 1 : 0];
  });
}

function clouds(): Bitmap {
  const bitmap = new Bitmap(256, 64);
  for (const [x, y, size] of [
    [14, 6, 1],
    [104, 34, 0.7],
    [180, 16, 0.85],
  ]) {
    const cloud = new Bitmap(64, Math.round(19 * size));
    for (const [dx, dy, radius] of [
      [9, 18, 8],
      [48, 18, 9],
      [36, 14, 10],
      [22, 12, 11],
    ]) {
      cloud.ball(dx * size, dy * size, radius * size, radius * size, [p.ice, p.cream, p.cream]);
    }
    bitmap.paste(cloud, x, y);
  }
  return bitmap;
}

export const landscape = {
  grass: grass(),
  flagstones: flagstones(),
  'platformer-tiles': platformerTiles(),
  lift: lift(),
  sky: new Bitmap(16, 180).paint((x, y) => shade([p.sky, p.sky, p.ice, p.ice, p.cream], (y + ((x + y) & 1) * 6) / 190)),
  clouds: clouds(),
  mountains: ridge(
    180,
    [
      [2, 18],
      [5, 7],
      [11, 2],
    ],
    [p.stone, p.mist],
    true,
  ),
  hills: ridge(
    140,
    [
      [2, 8],
      [3, 5],
      [23, 1],
    ],
    [p.moss, p.grass],
    false,
  ),
};
