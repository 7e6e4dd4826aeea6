import { palette as p } from '../../stories/assets/palette.js';
import { animate, Bitmap, noise, shade } from './bitmap.js';

const LEAVES = [p.pine, p.moss, p.grass, p.leaf, p.lime];
const STONE = [p.dusk, p.slate, p.stone, p.mist];
const WOOD = { b: p.bark, e: p.earth, c: p.clay };
const FIRE = { r: p.red, o: p.orange, g: p.gold, m: p.cream, w: p.wine, p: p.pink };

function tree(leaves: readonly number[]): Bitmap {
  const trunk = `${'..ceeebb.. ..cebebb.. ..eceebb.. '.repeat(5)} .cceeebbb. cee.eeb.bb`;
  const bitmap = new Bitmap(44, 54).stamp(trunk, WOOD, 17, 36);
  const clumps = [
    [22, 30, 13, 9],
    [11, 27, 9, 8],
    [33, 27, 9, 8],
    [14, 17, 10, 9],
    [30, 17, 10, 9],
    [22, 10, 11, 8],
    [21, 22, 10, 8],
  ];
  for (const [x, y, width, height] of clumps)
    bitmap.ball(x, y, width, height, y > 25 ? leaves.slice(0, 4) : leaves, 0.3);
  return bitmap.outline();
}

function pillar(): Bitmap {
  const slab = (left: number, top: number, width: number, height: number): Bitmap =>
    bitmap
      .rect(left, top, width, height, p.stone)
      .rect(left, top, width, 2, p.mist)
      .rect(left, top + height - 1, width, 1, p.slate);
  const bitmap = new Bitmap(20, 38).stamp('3323221210 '.repeat(27), { ...STONE } as Record<number, number>, 5, 6);
  slab(3, 1, 14, 5);
  slab(2, 31, 16, 6);
  return bitmap
    .stamp('.ii. i..i .ii. .i.. .ii. .i..', { i: p.ice }, 8, 13)
    .stamp('.l.... lg.... gg..l. gmglgg', { l: p.leaf, g: p.grass, m: p.moss }, 2, 31)
    .outline();
}

const FLAMES = [
  '..r... ..or.. .roor. .ogor. rogmor rgmmgr .ommo.',
  '...r.. ...r.. ..oor. .rogor rogmor rgmmgr .ommo.',
  '.r.... ...r.. .ror.. rogor. romgor rgmmgr .ommo.',
];

export const props = {
  tree: Bitmap.sheet([tree(LEAVES), tree([p.bark, p.wine, p.red, p.orange, p.gold])]),
  bush: new Bitmap(22, 15)
    .ball(6, 9, 5, 5, LEAVES, 0.3)
    .ball(16, 9, 5, 5, LEAVES, 0.3)
    .ball(11, 7.5, 6, 6.5, LEAVES, 0.3)
    .stamp('.....p...... . ..........p. p........... ......p.....', FIRE, 5, 5)
    .outline(),
  rock: new Bitmap(18, 13)
    .paste(new Bitmap(18, 12).ball(8, 8, 7, 7, STONE, 0.25).ball(13, 10, 4, 4, STONE), 0, 0)
    .outline(),
  pillar: pillar(),
  crate: new Bitmap(16, 16)
    .rect(1, 1, 14, 14, p.clay)
    .rect(1, 1, 14, 1, p.skin)
    .rect(1, 14, 14, 1, p.earth)
    .stamp(`bbbbbbbbbb ${'beebeebeee '.repeat(9)}`, WOOD, 3, 3)
    .paint((x, y) => (x > 2 && x < 13 && y > 2 && y < 13 && Math.abs(x + y - 15.5) < 1 ? p.clay : undefined))
    .outline(),
  door: new Bitmap(26, 32)
    .paste(new Bitmap(26, 31).ball(13, 22, 12, 21, STONE, 0.4).ball(13, 25, 7, 18, [p.ink, p.ink, p.night]), 0, 0)
    .outline(),
  torch: animate(3, (frame) =>
    new Bitmap(10, 22)
      .stamp(`cceebb .ceeb. ${'..eb.. '.repeat(10)}`, WOOD, 2, 9)
      .outline()
      .stamp(FLAMES[frame], FIRE, 2, 2),
  ),
  coin: animate(6, (frame) => {
    const radius = [4, 3, 2, 1, 2, 3][frame];
    const coin = new Bitmap(10, 10).ball(5, 5, radius, 4, [p.orange, p.gold, p.gold, p.cream]);
    return (radius > 2 ? coin.rect(5, 3, 1, 4, p.orange) : coin).outline(p.bark);
  }),
  gem: new Bitmap(11, 14)
    .stamp(
      '....m.... ...mis... ..miisb.. .miiissb. miiiissbb iiiiissbb sssssbbnn .ssssbbn. ..sssbn.. ...sbn... ....b....',
      { m: p.cream, i: p.ice, s: p.sky, b: p.blue, n: p.navy },
      1,
      1,
    )
    .outline(),
  heart: new Bitmap(9, 8).stamp('.rr.rr. rmrrrrr rrrrrrw .rrrrw. ..rrw.. ...w...', FIRE, 1, 1).outline(),
  spikes: new Bitmap(16, 9)
    .stamp(
      '..m....m....m.. ..m....m....m.. .mis..mis..mis. .mis..mis..mis. .iis..iis..iis. miissmiissmiiss iisssiisssiisss',
      { m: p.cream, i: p.mist, s: p.slate },
      0,
      2,
    )
    .outline(),
  flag: animate(4, (frame) =>
    new Bitmap(22, 32)
      .paint((x, y) => {
        const wave = Math.sin(x / 2.5 - (frame * Math.PI) / 2);
        const inside = x > 3 && x < 20 && Math.abs(y - 9 - wave * (x - 3) * 0.1) < (21 - x) / 3;
        return inside ? shade([p.wine, p.red, p.red, p.orange], 0.5 + wave * 0.3 + noise(x, 0) * 0.01) : undefined;
      })
      .rect(2, 3, 1, 29, p.mist)
      .rect(3, 3, 1, 29, p.slate)
      .ball(3, 3, 2, 2, [p.orange, p.gold])
      .outline(),
  ),
  panel: new Bitmap(18, 18)
    .rect(1, 1, 16, 16, p.clay)
    .rect(1, 1, 16, 1, p.skin)
    .rect(1, 16, 16, 1, p.earth)
    .rect(3, 3, 12, 12, p.ink)
    .rect(4, 4, 10, 10, p.night)
    .paint((x, y) =>
      (x - 1) % 13 < 3 && (y - 1) % 13 < 3 && x > 0 && y > 0
        ? x % 13 === 3 || y % 13 === 3
          ? p.orange
          : p.gold
        : undefined,
    )
    .outline(),
};
