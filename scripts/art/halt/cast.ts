import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, type Ramp } from '../bitmap.js';
import { lathe, mix } from '../showcase/paint.js';
import { INKS, stroke } from './paint.js';

interface Figure {
  /** Facing right, 14 across and 13 down. */
  readonly head: string;
  readonly coat: Ramp;
  readonly coatLength: number;
  readonly girth: number;
  readonly legs: number;
  readonly legLength: number;
  readonly hand: number;
  readonly trim: (bitmap: Bitmap, shoulder: number, swing: number) => void;
}

export const BRAM_HEAD = `.............. ....nnnnnn.... ...nddddddn... ..nddddddddn.. ..nnnnnnnnnnnn ..eeSsssssS... ..eSsskssks...
  ..SSsskssks... ..eSsussuuss.. ..eeceeeeeee.. ..eecccbbcce.. ...eecccccce.. ....eeeeeee...`;

const FIGURES: Record<string, Figure> = {
  nell: {
    head: `..nnn......... .nddnn........ .nnnnnnnnn.... ..nnddnnnnn... .nnddnnnnnnn.. .nnnnnncccnn.. .nnnccccccc...
      .nnccckcckc... .neccckcckc... ..gccccccccc.. ...eccccWcc... ....eccccc.... ....wwwww.....`,
    ...{
      coat: [p.wine, p.red, p.red, p.orange],
      coatLength: 14,
      girth: 3.5,
      legs: p.night,
      legLength: 7,
      hand: p.clay,
    },
    trim: (bitmap, y, swing) =>
      bitmap.rect(8, y + 6, 8, 1, p.bark).stamp('..bb... eeeeeee eccgcce eccccce eeeeeee', INKS, 6 + swing, y + 10),
  },
  thrupp: {
    head: `...NNNNNNNN... ..NBBBBBBNNN.. ..NNNNNNNggN.. ...rrrrrrrrr.. ..mmnnnnnnnnnn .mwmmmsssssS.. mwmtmssksskS..
      mmmtSssksskS.. .tt.Sssssssss. ....SsussssS.. .....SssWWs... ......Ssss.... .....wwwrw....`,
    ...{
      coat: [p.night, p.navy, p.navy, p.blue],
      coatLength: 17,
      girth: 3.2,
      legs: p.dusk,
      legLength: 5,
      hand: p.cream,
    },
    trim: (bitmap, y) => bitmap.stamp('g . . g . . g', INKS, 14, y + 2),
  },
  pim: {
    head: `.............. .....gggg..... ...ggwwgggg... ..oggggggggg.. .ooggggggggggg oooooooooooooo ooreSsssesS...
      ..eSsskssks... ..SSsskssks... ...Ssusssuss.. ...SssssWss... ....SSssss.... ....ooooo.....`,
    ...{ coat: [p.orange, p.gold, p.gold], coatLength: 9, girth: 3.6, legs: p.moss, legLength: 4, hand: p.skin },
    trim: (bitmap, y) =>
      stroke(bitmap, [13, y + 7, 21, y - 9], p.clay)
        .rect(22, y - 9, 1, 9, p.mist)
        .dot(22, y, p.red),
  },
  bram: {
    head: BRAM_HEAD,
    ...{ coat: [p.pine, p.moss, p.moss, p.grass], coatLength: 12, girth: 5, legs: p.pine, legLength: 11, hand: p.skin },
    trim: (bitmap, y) => bitmap.stamp('rrrrrr ...rW. ...r..', INKS, 10, y),
  },
};

/** `stride` is from -1 to 1, and `dip` lowers all but the legs. */
function pose(figure: Figure, stride: number, dip: number, blinks = false): Bitmap {
  const { coat, coatLength, girth, legLength } = figure;
  const bitmap = new Bitmap(24, 38);
  const hip = 37 - legLength;
  const shoulder = hip - coatLength + dip;
  for (const side of [1, -1]) {
    const foot = 11 + side * (stride === 0 ? 2 : 4);
    stroke(bitmap, [11 + side, hip - 2, foot, 35], figure.legs, 2).rect(foot, 36, 3, 1, p.bark);
  }
  lathe(bitmap, 12, shoulder, coatLength, (row) => girth + Math.min(row, 1) + row * 0.1, coat);
  const [swing, wrist] = [-stride * 2, shoulder + Math.round(coatLength * 0.5)];
  stroke(bitmap, [9, shoulder + 2, 9 + swing, wrist], mix(coat[0], coat[1], 0.3), 2).rect(
    9 + swing,
    wrist + 1,
    2,
    2,
    figure.hand,
  );
  bitmap.stamp(figure.head, blinks ? { ...INKS, k: figure.hand === p.clay ? p.clay : p.skin } : INKS, 5, shoulder - 12);
  figure.trim(bitmap, shoulder, swing);
  return bitmap.outline();
}

const PLUMAGE = [p.slate, p.stone, p.stone, p.mist];
const HERON_HEAD = 'nnnnww....... ..wwwkwggggg. ...wwwwoooo.. ........iir.. ........iii..';

function heronStanding(frame: number): Bitmap {
  const crane = frame >= 5 ? 1 : 0;
  const bitmap = new Bitmap(32, 38);
  stroke(bitmap, [15, 24, 14, 30, 15, 36, 18, 36], p.clay);
  stroke(bitmap, [14, 24, 10, 29, 13, 30], p.clay);
  stroke(bitmap, [9, 21, 5, 25], p.dusk, 2).ball(14, 20, 7, 5, PLUMAGE);
  stroke(bitmap, [9, 22, 14, 22, 17, 18], p.dusk);
  stroke(bitmap, [19, 19, 21, 15, 20, 12, 17 + crane, 9, 17 + crane, 5], p.cream, 2);
  return bitmap.stamp(HERON_HEAD, INKS, 14 + crane, 3).outline();
}

function heronFlying(frame: number): Bitmap {
  const lift = [-15, -5, 9, -3][frame];
  const bitmap = stroke(new Bitmap(48, 38), [2, 24, 18, 22], p.clay).ball(23, 20, 9, 3.5, PLUMAGE);
  stroke(bitmap, [30, 20, 34, 20, 33, 17], p.cream, 2).stamp(HERON_HEAD, INKS, 31, 15);
  for (let x = 0; x < 10; x++) {
    const tip = [14 + x * 1.2, 19 + lift * (0.7 + 0.3 * Math.sin(x / 3))];
    stroke(bitmap, [19 + x, 19, ...tip], x < 3 ? p.dusk : x < 8 ? p.stone : p.mist, 2);
  }
  return bitmap.outline();
}

export const cast: Record<string, Bitmap> = { grey: animate(8, heronStanding), 'grey-fly': animate(4, heronFlying) };
for (const [name, figure] of Object.entries(FIGURES)) {
  cast[name] = animate(8, (frame) => pose(figure, 0, frame >> 2, frame === 7));
  cast[`${name}-walk`] = animate(4, (frame) => pose(figure, [1, 0, -1, 0][frame], 1 - (frame % 2)));
}
