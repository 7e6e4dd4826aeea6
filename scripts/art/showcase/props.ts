import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, noise, type Ramp, shade } from '../bitmap.js';
import type { Sheet } from './aseprite.js';
import { lathe, mix, part, times } from './paint.js';

const STONE = [p.dusk, p.slate, p.stone, p.mist];
const DARK_STONE = [p.night, p.dusk, p.slate, p.stone];
const LEAVES = [mix(p.pine, p.ink, 0.4), p.pine, p.moss, p.grass, p.leaf];
const BLOSSOM = [p.night, p.plum, p.violet, p.pink, p.pink];

const blank = (): Bitmap => new Bitmap(48, 64);

function tree(leaves: Ramp): Bitmap {
  const figure = lathe(blank(), 24, 38, 23, (row) => 3 + Math.max(0, row - 17) * 0.7, [p.bark, p.bark, p.earth]);
  const clumps = [
    [24, 34, 12],
    [12, 33, 10],
    [36, 33, 10],
    [33, 21, 11],
    [15, 21, 11],
    [24, 13, 11],
    [23, 27, 10],
  ];
  for (const [x, y, radius] of clumps) figure.ball(x, y, radius, radius * 0.85, leaves, 0.4);
  return figure.outline();
}

function column(height: number): Bitmap {
  const top = 56 - height;
  const figure = lathe(blank(), 24, top, height, 6, STONE);
  for (const x of [21, 24, 27]) figure.rect(x, top, 1, height, x > 22 ? p.dusk : p.stone);
  lathe(figure, 24, 55, 6, 8, DARK_STONE).rect(16, 55, 16, 1, p.stone);
  if (height > 20)
    lathe(figure, 24, top - 3, 5, 8, DARK_STONE)
      .rect(16, top - 7, 16, 5, p.stone)
      .rect(16, top - 3, 16, 1, p.mist);
  else figure.ball(24, top, 6, 3, STONE, 0.8).ball(20, top + 2, 3, 3, LEAVES.slice(1), 0.6);
  return figure.outline();
}

function obelisk(rune: number): Bitmap {
  const figure = lathe(blank(), 24, 55, 7, 12, DARK_STONE).rect(12, 53, 24, 3, p.stone);
  lathe(figure, 24, 50, 4, 9, DARK_STONE);
  lathe(figure, 24, 22, 28, (row) => 5 + row * 0.08, STONE).rect(21, 27, 6, 21, p.night);
  lathe(figure, 24, 19, 4, (row) => 8 - row * 0.6, [p.earth, p.clay, p.gold]);
  const runes = '.rr. r..r .rr. . r..r .rr. r..r . rrrr .r.. ..r. rrrr . .r.. rrr. .r.r . r..r .rr.';
  return figure.stamp(runes, { r: rune }, 22, 28).outline();
}

/** An arch whose bars have risen by `open`, from 0 to 1. */
function gate(open: number): Bitmap {
  return blank()
    .paint((x, y) => {
      const [across, up] = [Math.abs(x - 23.5), Math.max(0, 38 - y)];
      const radius = Math.hypot(across, up);
      if (y >= 60 || radius > 20) return undefined;
      if (radius > 13) {
        const along = up > 0 ? Math.atan2(up, across) * 14 + 3 : y;
        if (across < 3) return radius > 18 ? p.cream : p.gold;
        return Math.floor(along) % 7 === 0 || radius < 14 ? p.dusk : radius > 18.5 ? p.mist : p.stone;
      }
      const bar = y + Math.round(open * 30);
      if (bar < 60 && (x % 5 === 1 || (bar % 10 === 3 && bar < 56))) return x % 5 === 1 ? p.stone : p.slate;
      const light = ((y - 28) / 32) * (y % 4 === 0 ? 0.7 : 1);
      return shade([p.ink, p.night, p.navy, p.blue, p.sky], light * (0.3 + open * 0.7));
    })
    .outline();
}

function campfire(): Bitmap {
  const figure = blank().ball(24, 58, 8, 4, [p.ink, p.bark]);
  for (const turn of [4.2, 5.2, 3.3, 6.1, 2.4, 0.7, 1.55])
    part(figure, (rock) => rock.ball(24 + Math.cos(turn) * 9, 56 + Math.sin(turn) * 4, 3, 2.4, STONE));
  return figure.stamp('cc.....cc .eec.cee. ...eee...', { c: p.clay, e: p.earth }, 20, 54);
}

function grave(): Bitmap {
  return lathe(blank(), 24, 45, 14, (row) => Math.min(6, 3 + row * 1.2), STONE.slice(0, 3))
    .stamp('..k.. kkkkk ..k.. ..k.. ..k..', { k: p.night }, 22, 49)
    .ball(24, 60, 8, 2.4, LEAVES.slice(1, 4), 0.6)
    .outline();
}

function crystals(): Bitmap {
  const figure = blank();
  for (const [x, height] of [
    [24, 20],
    [18, 12],
    [29, 10],
  ])
    part(figure, (shard) =>
      lathe(shard, x, 61 - height, height, (row) => Math.min(3.4, 0.7 + row * 0.7), [p.navy, p.blue, p.sky, p.ice]),
    );
  return figure;
}

const brazier = lathe(blank(), 24, 48, 13, (row) => (row > 9 ? 5 : 2.5), DARK_STONE);
lathe(brazier, 24, 44, 5, (row) => 7 - row * 0.8, [p.bark, p.earth, p.clay, p.gold]).ball(24, 44, 7, 2, [
  p.red,
  p.orange,
]);

const pot = blank().ball(24, 55, 6, 6, [p.bark, p.earth, p.clay, p.skin]).rect(19, 55, 10, 1, p.gold);
pot.ball(24, 49, 4, 2.2, [p.clay, p.skin]).rect(22, 48, 4, 2, p.bark);

const bush = blank().ball(19, 56, 7, 5, LEAVES, 0.5).ball(29, 56, 7, 5, LEAVES, 0.5).ball(24, 53, 8, 6, LEAVES, 0.5);
bush.paint((x, y) => (bush.alphaAt(x, y) > 0 && noise(x, y) > 0.965 ? p.pink : undefined));

export const props: Sheet = {
  origin: [24, 60],
  tags: {
    tree: [[tree(LEAVES)]],
    blossom: [[tree(BLOSSOM)]],
    bush: [[bush.outline()]],
    column: [[column(30)]],
    stump: [[column(11)]],
    grave: [[grave()]],
    crystals: [[crystals()]],
    pot: [[pot.outline()]],
    brazier: [[brazier.outline()]],
    sconce: [[lathe(blank(), 24, 44, 7, (row) => (row < 2 ? 3 : 1), [p.bark, p.earth, p.clay]).outline()]],
    campfire: [[campfire()]],
    'pillar-dark': [[obelisk(p.slate)]],
    'pillar-lit': [[obelisk(p.ice)]],
    'gate-shut': [[gate(0)]],
    'gate-opening': [times(8, (frame) => gate((frame + 1) / 8)), 110],
  },
};
