import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, type Ramp } from '../bitmap.js';
import { grid, mix, part } from '../showcase/paint.js';

const SIZE = 34;
const WATERLINE = 29;
const HAT_COLOURS = { r: p.red, w: p.cream, g: p.gold, o: p.orange, b: p.blue, n: p.night, d: p.dusk, c: p.clay };

interface Breed {
  readonly body: Ramp;
  readonly head?: Ramp;
  /** Seven rows, of which the last sits on the head. */
  readonly hat: string;
}

const BREEDS: readonly Breed[] = [
  {
    body: [p.orange, p.gold, p.gold, mix(p.gold, p.cream, 0.6)],
    hat: '.....w..... .....r..... ....rrr.... ....wwr.... ...rrwww... ...rrrrr... ..wwwrrrr..',
  },
  {
    body: [p.earth, p.clay, p.skin, p.skin],
    head: [p.moss, p.grass, p.grass, p.leaf],
    hat: '........... ...ddnnn... ...ddnnn... ...ddnnn... ...ddnnn... ...rrrrr... .dddnnnnnn.',
  },
  {
    body: [p.stone, p.mist, p.cream, p.cream],
    hat: '........... ........... ........... ....ggg.... ...ggggo... ...rrrrr... gggggggoooo',
  },
  {
    body: [p.violet, p.pink, p.pink, mix(p.pink, p.cream, 0.6)],
    hat: '........... ........... ..w..w..w.. ..g..g..g.. ..ggggggo.. ..ggrgbgo.. ..ggggooo..',
  },
  {
    body: [p.blue, p.sky, p.sky, p.ice],
    hat: '........... ........... .....r..... ...wwwww... .wwwwwwwww. ..wwwwwww.. ..bbbbbbb..',
  },
  {
    body: [p.red, p.orange, p.orange, p.skin],
    hat: '........... .....w..... ....www.... ...bbbbb... ..bbbbbbb.. ..bwbwbwb.. ..bbbbbbb..',
  },
];

interface Pose {
  /** How far the head sinks. */
  readonly nod?: number;
  readonly blinks?: boolean;
  readonly quacks?: boolean;
  /** In flight: how far the wing's tip is above the shoulder. */
  readonly wing?: number;
}

/** Six frames afloat, four in flight and two of a quack. */
const POSES: readonly Pose[] = [
  ...[{}, {}, { nod: 1 }, { nod: 1 }, {}, { blinks: true }],
  ...[11, 5, -5, 4].map((wing) => ({ wing })),
  ...[-1, 0].map((nod) => ({ nod, quacks: true })),
];

function duck({ body, head = body, hat }: Breed, { nod = 0, blinks, quacks, wing }: Pose): Bitmap {
  const bitmap = new Bitmap(SIZE, SIZE);
  const top = 9 + nod;
  if (wing !== undefined) bitmap.stamp('.o...o ooo.ooo', { o: p.orange }, 10, 31);
  bitmap.ball(5.5, 20.5, 2.5, 3.5, body).ball(15, 25, 10.5, 6.5, body);
  bitmap.ball(21, top + 5.5, 6, 5.8, head);
  bitmap.stamp(
    quacks ? '..ooo oooo. ww... www.. rrrr.' : '..... ooo.. ooooo rrrr.',
    { o: p.orange, r: p.red, w: p.wine },
    26,
    top + 4,
  );
  bitmap.stamp(blinks || quacks ? '.. .. kk' : 'wk kk kk', { k: p.ink, w: p.cream }, 22, top + 3);
  bitmap.rect(20, top + 7, 2, 1, mix(head[1], p.red, 0.55));
  bitmap.outline();
  if (wing === undefined) {
    bitmap.stamp('lll..... dllllll. .dllllll ..ddllld ....ddd.', { l: body[3], d: body[0] }, 9, 22);
  } else {
    part(bitmap, (blank) => {
      for (let i = 0; i <= 4; i++) blank.ball(13 - i * 1.1, 23 - (wing * i) / 4, 4 - i * 0.45, 2.6, body.slice(1));
      return blank;
    });
  }
  part(bitmap, (blank) => blank.stamp(hat, HAT_COLOURS, 15, top - 6));
  if (wing !== undefined) return bitmap;
  return bitmap.paint((x, y) => {
    if (y === WATERLINE && x > 1 + nod && x < 28 - nod) return p.ice;
    if (y < WATERLINE) return undefined;
    const isReflection = (y === WATERLINE + 1 && x > 6 && x < 24) || (y === WATERLINE + 3 && x > 10 + nod && x < 20);
    return [body[1], isReflection ? 0.4 : 0];
  });
}

/** A row for each breed. */
export const ducks = grid(
  BREEDS.flatMap((breed) => POSES.map((pose) => duck(breed, pose))),
  POSES.length,
);

export const portrait = duck(BREEDS[0], { quacks: true, wing: 5 });
