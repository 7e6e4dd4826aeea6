import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, noise } from '../bitmap.js';
import { mix } from './paint.js';

export const TILE = 16;

/** The neighbouring cells that are of another kind. They decide where a tile has edges. */
export type Edges = readonly (readonly [dx: number, dy: number])[];

const blank = (): Bitmap => new Bitmap(TILE, TILE);

function distanceTo(edges: Edges, x: number, y: number): number {
  const gap = (side: number, at: number): number => (side < 0 ? at + 0.5 : side > 0 ? TILE - 0.5 - at : 0);
  return Math.min(...edges.map(([dx, dy]) => Math.hypot(gap(dx, x), gap(dy, y))));
}

export function paving(variant: number): Bitmap {
  // Some tiles are one slab, some two and some four.
  const [width, height] = [
    [16, 16],
    [16, 8],
    [8, 8],
    [8, 16],
  ][variant % 4];
  return blank().paint((x, y) => {
    const stone = mix(p.dusk, p.slate, 0.2 + noise(Math.floor(x / width) + variant * 3, Math.floor(y / height)) * 0.3);
    if (x % width === width - 1 || y % height === height - 1) return mix(p.night, p.dusk, 0.65);
    if (y % height === 0) return mix(stone, p.stone, 0.18);
    return noise((x >> 1) + variant * 16, y) > 0.93 ? mix(stone, p.night, 0.22) : stone;
  });
}

export function grass(edges: Edges, variant: number): Bitmap {
  const green = mix(p.pine, p.moss, 0.6);
  return blank().paint((x, y) => {
    const inside = distanceTo(edges, x, y) - noise(x >> 1, y >> 1) * 3.5;
    if (inside < 1) return inside > -0.4 ? [p.ink, 0.3] : undefined;
    if (inside < 2) return mix(p.moss, p.grass, 0.3);
    const blade = noise(x + variant * 16, (y + (x & 1)) >> 1);
    return blade > 0.93 ? mix(green, p.grass, 0.4) : blade < 0.08 ? mix(green, p.pine, 0.6) : green;
  });
}

export function carpet(edges: Edges): Bitmap {
  const cloth = mix(p.wine, p.night, 0.3);
  return blank().paint((x, y) => {
    const inside = Math.floor(distanceTo(edges, x, y));
    if (inside < 2) return inside === 1 ? [p.ink, 0.4] : undefined;
    if (inside < 6) return inside === 4 ? p.clay : p.wine;
    return Math.abs(x - 7.5) + Math.abs(y - 7.5) === 5 ? p.wine : cloth;
  });
}

export function water(edges: Edges, frame: number): Bitmap {
  const hasBank = edges.some(([dx, dy]) => dx === 0 && dy < 0);
  return blank().paint((x, y) => {
    const inside = distanceTo(edges, x, y);
    if (inside < 3) return (x + y) % 8 === 0 || inside < 1 ? p.slate : p.stone;
    if (hasBank && y < 8) return x % 8 === 3 || y === 7 ? p.night : p.dusk;
    const deep = mix(p.navy, p.night, inside < 5 || (hasBank && y < 11) ? 0.55 : 0.15);
    const ripple = (x + Math.floor(noise(y, 2) * 16) + [0, 1, 2, 1][frame]) % 16;
    return y % 5 === 3 && ripple < 2 + ((frame + y) % 4) ? mix(deep, p.sky, y === 8 ? 0.55 : 0.25) : deep;
  });
}

export function wallTop(edges: Edges): Bitmap {
  return blank().paint((x, y) => {
    const inside = distanceTo(edges, x, y);
    if (inside > 7) return noise(x >> 1, y >> 1) > 0.9 ? mix(p.ink, p.night, 0.8) : mix(p.ink, p.night, 0.45);
    if (inside > 6) return p.ink;
    if (inside < 1) return p.stone;
    const isUpright = distanceTo(edges, x, y + 1) === inside;
    return (isUpright ? y : x) % 8 === 7 || inside > 5 ? p.dusk : mix(p.slate, p.stone, 0.3);
  });
}

/** A wall's face is two tiles high: `storey` 0 is the upper. It darkens toward the floor. */
export function wallFace(storey: number, variant: number): Bitmap {
  return blank().paint((x, y) => {
    const down = storey * TILE + y;
    const course = Math.floor(down / 5);
    const along = x + (course % 2) * 4;
    const brick = mix(p.dusk, p.slate, 0.15 + noise(((along >> 3) % 2) + variant * 2, course) * 0.75);
    const isJoint = down % 5 === 4 || along % 8 === 7;
    const colour = isJoint ? p.night : down % 5 === 0 ? mix(brick, p.stone, 0.35) : brick;
    return mix(colour, p.ink, down < 2 || down > 29 ? 0.6 : course * 0.075);
  });
}

/** What walls cast on the floor beside them. */
export function shadow(edges: Edges): Bitmap {
  return blank().paint((x, y) => [p.ink, 0.6 * Math.max(0, 1 - distanceTo(edges, x, y) / 14) ** 1.6]);
}

export function banner(storey: number): Bitmap {
  const cloth = new Bitmap(TILE, TILE * 2)
    .paint((x, y) => {
      if (x < 3 || x > 12 || y < 3 || y > 27 - Math.abs(x - 7.5)) return undefined;
      return x === 3 || x === 12 ? p.clay : x > 9 ? p.wine : mix(p.wine, p.red, 0.5);
    })
    .rect(1, 2, 14, 1, p.gold)
    .stamp('..g. .gg. .ggg gggg gm.g .gg.', { g: p.gold, m: p.cream }, 6, 9)
    .outline();
  return blank().paste(cloth, 0, -storey * TILE);
}

export function ivy(storey: number): Bitmap {
  return blank().paint((x, y) => {
    const down = storey * TILE + y;
    const leaf = noise((x + (down >> 1)) >> 1, down >> 1);
    const hangs = down < 32 - Math.abs(x - 7.5) * 3 - noise(x >> 1, 9) * 12;
    return hangs && leaf > 0.2 ? (leaf > 0.8 ? p.grass : leaf > 0.45 ? p.moss : p.pine) : undefined;
  });
}

const INKS = { g: p.grass, m: p.moss, i: p.pink, c: p.cream, y: p.gold, s: p.sky, n: p.night, t: p.stone, l: p.slate };

/** Small things strewn over each kind of ground. */
export const litter = {
  grass: [
    '.i...... ici..... .i....i. .g...ici .m....i. ......g.',
    'g...g.. g.g.g.g .gg.gg. .mm.mm.',
    '.c.... cyc... .c..c. .g..g.',
    '..g.. g.g.g .mgm.',
    '.ss.... ssss... .c...s. .c..sss .....c.',
  ].map((rows, i) => blank().stamp(rows, INKS, 2 + i, 8 - i)),
  paving: [
    'n...... .nn.... ...n... ...nn.. ..n..nn',
    '.tl.... lll..t. nnn..ln',
    '.mm... mmgm.. .mmm.m ...mm.',
    '.ttt...... tntnt...t. .ttt..ttl. .t.t.t....',
  ].map((rows, i) => blank().stamp(rows, INKS, 3 + i, 4 + i)),
};
