import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap } from '../bitmap.js';
import type { Sheet } from '../showcase/aseprite.js';
import { part } from '../showcase/paint.js';

const [SIZE, MIDDLE, FEET] = [48, 22, 42];

const LEGEND = {
  ...{ k: p.ink, d: p.dusk, s: p.slate, t: p.stone, m: p.mist, c: p.cream, f: p.skin, a: p.clay, e: p.earth },
  ...{ r: p.red, w: p.wine, o: p.orange, g: p.gold, b: p.blue, n: p.navy, y: p.sky, i: p.ice },
  ...{ p: p.plum, v: p.violet, q: p.pink, h: p.bark },
};

/** Paints a weapon. `at` gives the point so far along it from the hand, and so far to its side. */
type Weapon = (blank: Bitmap, at: (along: number, aside?: number) => [number, number]) => void;

function stroke(
  blank: Bitmap,
  from: number,
  to: number,
  pointAt: (along: number) => [number, number],
  colour: number,
): void {
  for (let along = from; along <= to; along += 0.25) blank.dot(...pointAt(along), colour);
}

const blade =
  (length: number): Weapon =>
  (blank, at) => {
    stroke(blank, 2, length, at, p.cream);
    stroke(blank, 2, length - 1, (along) => at(along, 1), p.stone);
    stroke(blank, -1.5, 2.5, (aside) => at(2, aside), p.gold);
  };

const bow: Weapon = (blank, at) => {
  stroke(blank, -7, 7, (along) => at(along, -1.5), p.mist);
  stroke(blank, -7.5, 7.5, (along) => at(along, 2.5 - (along * along) / 15), p.gold);
};

const staff =
  (gem: readonly number[]): Weapon =>
  (blank, at) => {
    stroke(blank, -6, 10, at, p.clay);
    blank.ball(...at(12), 2.8, 2.8, gem);
  };

const club: Weapon = (blank, at) => {
  for (let along = -1; along < 15; along++)
    blank.ball(...at(along), 1.2 + along / 6, 1.2 + along / 6, [p.earth, p.earth, p.clay]);
  for (const along of [9, 13]) blank.dot(...at(along, 1), p.mist).dot(...at(along + 1, -2), p.mist);
};

interface Figure {
  /** Facing right, down to the hips. */
  readonly body: string;
  readonly legs: number;
  readonly hand: number;
  readonly weapon: Weapon;
  /** Degrees from upright toward the foe: at rest, drawn back, and striking. */
  readonly angles: readonly [number, number, number];
}

function pose(
  { body, legs, hand, weapon }: Figure,
  bob: number,
  stride: number,
  lean: number,
  degrees: number,
): Bitmap {
  const rows = body.trim().split(/\s+/);
  const width = rows[0].length;
  const leg = width > 16 ? 4 : 2;
  const frame = part(new Bitmap(SIZE, SIZE), (blank) =>
    blank
      .rect(MIDDLE - 1 - leg + stride, FEET - 5, leg, stride > 0 ? 4 : 5, legs)
      .rect(MIDDLE + 1 - stride, FEET - 5, leg, stride < 0 ? 4 : 5, legs)
      .stamp(body, LEGEND, MIDDLE - (width >> 1) + lean, FEET - 3 - rows.length + bob),
  );
  const [x, y] = [MIDDLE + (width >> 1) - 0.5 + lean * 1.5, FEET - 7.5 + bob];
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return part(frame, (blank) => {
    weapon(blank, (along, aside = 0) => [x + along * sin + aside * cos, y - along * cos + aside * sin]);
    return blank.ball(x, y, leg * 0.4 + 0.7, leg * 0.4 + 0.7, [hand]);
  });
}

function sheet(figure: Figure): Sheet {
  const [rest, back, forward] = figure.angles;
  return {
    origin: [MIDDLE, FEET - 1],
    tags: {
      idle: [[0, 1].map((bob) => pose(figure, bob, 0, 0, rest)), 420],
      walk: [[1, 0, -1, 0].map((stride) => pose(figure, stride ? 0 : -1, stride, 0, rest + stride * 8)), 80],
      ready: [[pose(figure, 1, -1, -2, back)]],
      strike: [[pose(figure, 1, -1, 2, forward)]],
    },
  };
}

const GOBLIN = { legs: p.bark, hand: p.red };

export const units = {
  knight: sheet({
    body: `
      ...yyyb....... ..yybbbb...... .ybn.mmmm..... .bn.mccmmt.... ...mccmmmmt... ...mcmmmmmt... ...mmmkkkkkk..
      ...mmmkikkik.. ...tmmmmkmts.. ....ttmmkts... .gggggbbbbmt.. .gbbbgbbgbnt.. .gbcbgbgggn... .gbbbgbbgbn...
      ..gbgeeegee... ...g.bbbbnn...`,
    ...{ legs: p.stone, hand: p.mist, weapon: blade(13), angles: [15, -45, 105] },
  }),
  archer: sheet({
    body: `
      ..c........... ..cc.bbbb..... ...cbyybbb.... ...byybbbbbb.. ..nnnnnnnnnnn. ..ooofffffo... .ooooffkffk...
      .oo.offkffk... .oc..fffff.... ..ecbyybbb.... ..eabybbbbn... ..eabbebbbn... ...ebbbebbn... ....eeegeee...
      ....bbbbbnn...`,
    ...{ legs: p.earth, hand: p.skin, weapon: bow, angles: [8, -14, 0] },
  }),
  mage: sheet({
    body: `
      ..bb.......... .b.bbb........ ....bybb...... ....bybbn..... ...byybbbn.... ...gggggggg... .bbyybbbbbbnn.
      ..nnnnnnnnnn.. ...mmffkffk... ...mmffkffk... ...mccffccc... ...bmcccccc... ..bybmccccn... ..bybbmccbn...
      ..bybbbcbbn... ..bybbbbbbnn.. .bybbbbbbbnn.. .ggggggggggg..`,
    ...{ legs: p.navy, hand: p.skin, weapon: staff([p.blue, p.sky, p.ice, p.cream]), angles: [4, -20, 50] },
  }),
  imp: sheet({
    body: `
      ...c......c... ...cc....cc... ....roorrr.... r..roorrrrw..r .rrrorrrrrrrr. ..wrrrgkrgkw.. ...rrrrrrrrw..
      ...wrrkckckw.. .r..wwrrrww... .w..rorrrw.... ..wwrrrrrw.... ....hhghhh....`,
    ...{ ...GOBLIN, weapon: blade(8), angles: [35, -35, 100] },
  }),
  hexer: sheet({
    body: `
      ..g.......g... ..gg.vv..gg... ...gvqvvvg.... ...vqqvvvvp... ..vqvvvvvvvp.. ..vqvkkkkkkp.. ..vvvkkrkkrp..
      ..vvvkkkkkkp.. ...vvvkkkkp... ...pvvvggvp... ..vqvvvwvvp... ..vqvvwrwvp... ..vqvvvwvvp... .vqvvvvvvvpp..
      .vvvpvvvpvpp.. .p.pp.pp.p.p..`,
    ...{ ...GOBLIN, weapon: staff([p.wine, p.red, p.orange, p.gold]), angles: [4, -20, 50] },
  }),
  ogre: sheet({
    body: `
      ....c..........c.... ....cc..tttt..cc.... .....cctmmtttcc..... ......tmmtttttss.... ......ssssssssss....
      ......rorrgkrgkw.... ......rrrrrrrrrw.... ...c..rrrckkkkcw.... ..tmtswrrcrrrrcwrr.. .tmmttswwwwwwwwrrrw.
      .tttttsoorrrrrrrrrw. .ssssseoorrrrrrrwww. .rorwroeerrrrrrrww.. .rorwrorreerrrrrw... .rrrwrrrrrreerrrw...
      .rrrwrrrrrrrreeww... ..ww.wrrrrrrrrwww... .....hhhhhgghhhh.... .....eaeeeggeeeh.... .....ee.eeeee.eh....`,
    ...{ legs: p.wine, hand: p.red, weapon: club, angles: [18, -40, 100] },
  }),
};
