import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, noise, shade } from '../bitmap.js';
import { mix } from '../showcase/paint.js';

const TURF = [
  mix(p.pine, p.dusk, 0.35),
  mix(p.moss, p.dusk, 0.45),
  mix(p.moss, p.slate, 0.35),
  mix(p.grass, p.slate, 0.5),
];
const FLAGSTONE = mix(mix(p.slate, p.moss, 0.45), p.clay, 0.3);
const STONE = [p.dusk, p.slate, p.stone, p.mist];

/** Its waves are whole, so that it repeats without a seam. */
const turf = new Bitmap(192, 192).paint((x, y) => {
  const [u, v] = [(x / 96) * Math.PI, (y / 96) * Math.PI];
  const patch = Math.sin(2 * u + Math.sin(3 * v)) * Math.sin(2 * v + Math.sin(u) * 2) + 0.4 * Math.sin(5 * u + 4 * v);
  const blade = noise(x, (y + (x % 3)) >> 1);
  return shade(TURF, 0.47 + patch * 0.13 + (blade > 0.95 ? 0.3 : blade < 0.05 ? -0.25 : (blade - 0.5) * 0.12));
});

/** The top of a wall, its face, and two flagstones. */
const masonry = animate(4, (frame) =>
  new Bitmap(16, 16).paint((x, y) => {
    const grain = noise(x + frame * 16, y);
    if (frame >= 2) {
      const [across, down] = [(x + (y >> 3) * 4) % 8, y % 8];
      const isMissing = frame === 3 && noise((x + (y >> 3) * 4) >> 3, y >> 3) > 0.45;
      if (isMissing || across === 7 || down === 7 || (across % 6 === 0 && down % 6 === 0)) return undefined;
      return mix(FLAGSTONE, p.mist, (down === 0 ? 0.16 : 0) + Math.round(grain * 2) * 0.03);
    }
    if (frame === 0 || y < 6)
      return grain > 0.93 ? p.grass : y % 8 === 7 || x === 15 ? p.slate : y === 5 && frame ? p.mist : p.stone;
    if (y === 15) return p.ink;
    const isMortar = (y - 6) % 3 === 2 || (x + Math.floor(y / 3) * 4) % 8 === 0;
    return isMortar ? p.night : grain > 0.9 ? p.moss : y > 11 ? p.dusk : p.slate;
  }),
);

const grave = (): Bitmap => new Bitmap(16, 20).ball(8, 17, 7, 2, [p.bark, p.earth]);

const headstone = grave()
  .ball(8, 9, 4, 4, STONE.slice(1))
  .rect(4, 9, 8, 8, p.stone)
  .rect(10, 9, 2, 8, p.slate)
  .stamp('dddd .... ddd. .... ...g g.gg', { d: p.dusk, g: p.moss }, 5, 10)
  .outline();
const cross = grave()
  .rect(7, 3, 3, 14, p.stone)
  .rect(4, 6, 9, 3, p.stone)
  .rect(9, 9, 1, 8, p.slate)
  .rect(4, 6, 3, 1, p.mist)
  .outline();
const bones = new Bitmap(16, 20).stamp(
  '.ccc....... ckckc...m.. .ccc..mm.m. .m.m.m.....',
  { c: p.mist, k: p.night, m: p.stone },
  2,
  15,
);
const toadstools = new Bitmap(16, 20).stamp(
  '.sis..... sssis.... ..m...si. ..m..ssss ..m...m..',
  { s: p.sky, i: p.ice, m: p.mist },
  3,
  14,
);

function branch(tree: Bitmap, x: number, y: number, angle: number, length: number, width: number): Bitmap {
  const [dx, dy] = [Math.cos(angle), -Math.sin(angle)];
  for (let along = 0; along < length; along += 0.5)
    for (let side = 0; side < width; side++)
      tree.dot(x + dx * along + side - width / 2, y + dy * along, side === 0 ? p.clay : side < 3 ? p.earth : p.bark);
  for (const turn of width > 1 ? [0.55, -0.6] : [])
    branch(
      tree,
      x + dx * length,
      y + dy * length,
      angle + turn * (0.6 + noise(x | 0, y | 0) * 0.7),
      length * 0.68,
      width - 1,
    );
  return tree;
}

const lamp = new Bitmap(12, 32)
  .rect(5, 10, 2, 19, p.dusk)
  .rect(3, 28, 6, 3, p.slate)
  .stamp(
    '...dd... .dddddd. dddddddd .dgccgd. .dgccgd. .doggod. ..dood.. ..dddd..',
    { d: p.dusk, g: p.gold, c: p.cream, o: p.orange },
    2,
    2,
  )
  .outline();

export const graveyard = {
  ...{ turf, masonry, headstone, cross, bones, toadstools, lamp },
  tree: branch(new Bitmap(52, 52), 26, 50, 1.5, 16, 5).outline(),
};
