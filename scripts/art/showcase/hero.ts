import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap } from '../bitmap.js';
import type { Sheet } from './aseprite.js';
import { times } from './paint.js';

const INKS = {
  ...{ R: p.red, o: p.orange, w: p.wine, s: p.skin, c: p.clay, k: p.ink, h: p.earth },
  ...{ B: p.blue, n: p.navy, g: p.gold, b: p.bark, m: p.cream, i: p.mist },
};

type Facing = 'down' | 'up' | 'side';

const HEADS = {
  down: '....RooR.... ..RRooRRRR.. .RRoRRRRRRw. .RoRhhhhRRw. RRRhhsshhhRw RRhsksskshww wRhsksskshww .wwcsssscww.',
  up: '....RooR.... ..RRooRRRR.. .RRoRRRRRRw. .RoRRRRRRRw. RRRRRRRRRRww RRRRRwRRRRww wRRRRwRRRwww .wwRRRwwwww.',
  side: '...RRooR.... .RRRoooRRR.. RRRRoRRRRRR. RRRRRhhhhhR. wwRRhhssss.. .wRRhskssk.. .wwRhskssk.. ..wwwcssss..',
};

/** At rest, with one arm forward, with the other, and lunging. */
const BODIES = {
  down: [
    '..gggggggg.. .wRnBggBBRw. .sRnBBgBBRs. .wwbbmbbbww.',
    '..gggggggg.. .sRnBggBBRw. .wRnBBgBBRw. .wwbbmbbbws.',
    '..gggggggg.. .wRnBggBBRs. .wRnBBgBBRw. .swbbmbbbww.',
    '.wggggggggw. wRRnBggBBRRw wwRnBssBBRww ...bbmbbb...',
  ],
  up: [
    '..gggggggg.. .RRRRgoRRww. .sRRRgRRRws. .wRwRRwRwww.',
    '..gggggggg.. .sRRRRgoRww. .RRRRRRgRww. wRwRRwRwww..',
    '..gggggggg.. .RRRgoRRRws. .RRgRRRRRww. ..wRwRRwRwww',
    'sRggggggggws .RRRRgoRRww. RRRRRgRRRwww wRwRRwRRwRww',
  ],
  side: [
    '..gggggggg.. .gwRRnBBB... .owRRsBBB... .wwRwbbmb...',
    'oggggggggg.. .wRRRnBBBs.. wRRRwnBBB... ww.w.bbmb...',
    '.ggggggggg.. owRRRnBBB... .wRRsnBBB... www.wbbmb...',
    'oggggggggg.. wRRRRnBBBBss ww.wwnBBB... ....bbbmb...',
  ],
};

const FRONT_LEGS = [
  '...nn..nn... ...hh..hh... ...hh..hh...',
  '...nn..hh... ...hh..bb... ...hh.......',
  '...hh..nn... ...bb..hh... .......hh...',
];
const LEGS = {
  down: FRONT_LEGS,
  up: FRONT_LEGS,
  side: [
    '....nn.nn... ....hh.hh... ....hhhhhh..',
    '...nnn.nnh.. ..hhh...hhh. ..h.........',
    '....nnnn.... ...hh.hh.... ...h..hhh...',
  ],
};

function pose(facing: Facing, body: number, legs: number, bob = 0, lean = 0): Bitmap {
  const lift = Math.min(bob, 0);
  return new Bitmap(24, 24)
    .stamp(LEGS[facing][legs], INKS, 6, 19 + lift)
    .stamp(BODIES[facing][body], INKS, 6, 15 + lift)
    .stamp(HEADS[facing], INKS, 6 + (facing === 'side' ? lean : 0), 7 + bob)
    .outline();
}

function roll(frame: number): Bitmap {
  const at = (offset: number, radius: number): [x: number, y: number] => {
    const angle = (frame / 6) * 2 * Math.PI + offset;
    return [12 + Math.cos(angle) * radius, 16 + Math.sin(angle) * radius];
  };
  return new Bitmap(24, 24)
    .ball(12, 16, 6, 6, [p.wine, p.red, p.red, p.orange])
    .ball(...at(1.6, 3), 2.6, 2.6, [p.navy, p.blue])
    .ball(...at(2.2, 5), 1.8, 1.8, [p.earth])
    .ball(...at(0, 3.6), 2, 2, [p.skin])
    .ball(...at(4, 5.2), 1.5, 1.5, [p.gold])
    .outline();
}

function facings(facing: Facing): Sheet['tags'] {
  return {
    [`idle-${facing}`]: [[pose(facing, 0, 0), pose(facing, 0, 0, 1)], 450],
    [`run-${facing}`]: [
      [pose(facing, 1, 1, -1, 1), pose(facing, 0, 0, 0, 1), pose(facing, 2, 2, -1, 1), pose(facing, 0, 0, 1, 1)],
      105,
    ],
    [`attack-${facing}`]: [[pose(facing, 2, 2, -1, -1), pose(facing, 3, 1, 1, 2), pose(facing, 3, 1, 0, 1)], 70],
  };
}

const FALLEN =
  '...RRoR.......... .RRooRRR.ww...... RRoRRRRRgRRRw.... RRRRRRRwgRRRRwn.h wRRRRRwsgwRwwnnhh .wwwwwssgswwbb.hh';

export const hero: Sheet = {
  origin: [12, 22],
  tags: {
    ...facings('down'),
    ...facings('up'),
    ...facings('side'),
    roll: [times(6, roll), 55],
    hurt: [[pose('side', 2, 1, -1, -2)]],
    fallen: [[new Bitmap(24, 24).stamp(FALLEN, INKS, 3, 16).outline()]],
  },
};
