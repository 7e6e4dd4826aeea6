import { palette as p } from '../../../stories/assets/palette.js';
import { Bitmap, type Ramp } from '../bitmap.js';
import { lathe, mix, part } from '../showcase/paint.js';
import { BLUSH, dither, INKS, stroke, TAN } from './paint.js';

const SIZE = 48;
const FAIR = [TAN, p.skin, p.skin, p.skin, p.skin];

/** The left eye under its brow (h), which is mirrored for the right, and the mouth. */
const MOODS = {
  plain: { eye: '.hhhh. ...... ...... .kkkk. .wkkw. .wkkw.', mouth: '........ ..WWWW..' },
  cross: { eye: '.hh... ...hh. .....h .kkkk. .wkkw. ......', mouth: '........ ..WWWW.. .W....W.' },
  soft: { eye: '...hh. .hh... ...... .kkkk. .wkiw. .wkkw.', mouth: '..W..W.. ...WW...' },
  glad: { eye: '.hhhh. ...... ...... ..kk.. .k..k. .k..k.', mouth: 'WWWWWWWW .WwwwwW. ..WrrW.. ...WW...' },
  shy: { eye: '...hh. .hh... ...... ...... .kkkk. .kkww.', mouth: '........ ...WW...' },
};

export type Mood = keyof typeof MOODS;

export interface Sitter {
  readonly moods: readonly Mood[];
  readonly wall: number;
  readonly skin: Ramp;
  readonly brow: number;
  readonly coat: Ramp;
  readonly halfFace: number;
  readonly halfChest: number;
  readonly collar: string;
  readonly behind?: (blank: Bitmap) => Bitmap;
  readonly before: (blank: Bitmap) => Bitmap;
  readonly details?: (bitmap: Bitmap) => void;
}

const DARK_HAIR = [p.ink, p.night, p.night, p.dusk];
const GREY_HAIR = [p.stone, p.mist, p.mist, p.cream];
const BEARD = [p.bark, p.earth, p.earth, p.clay];

/** The upper half of a ball. */
function dome(bitmap: Bitmap, bottom: number, radiusX: number, radiusY: number, ramp: Ramp): Bitmap {
  return bitmap.paste(new Bitmap(SIZE, bottom).ball(24, bottom, radiusX, radiusY, ramp), 0, 0);
}

export const SITTERS: Record<string, Sitter> = {
  nell: {
    ...{ moods: ['cross', 'glad'], wall: p.plum, brow: p.ink, halfFace: 11, halfChest: 18 },
    skin: [mix(p.earth, p.clay, 0.45), p.clay, p.clay, p.clay, mix(p.clay, p.skin, 0.2)],
    coat: [p.wine, p.red, p.red, p.orange],
    collar: 'www......www Wwww....wwwW .Wwwwmmwwww. ..WwwmmwwW.. ...WWmmWW...',
    behind: (blank) => blank.ball(24, 7, 8, 6, DARK_HAIR, 0.5).ball(24, 21, 14, 13, DARK_HAIR, 0.5),
    before: (blank) => blank.ball(18, 14, 7, 4, DARK_HAIR, 0.4).ball(30, 13, 6, 4, DARK_HAIR, 0.4),
    details: (bitmap) => [11, 34].map((x) => bitmap.stamp('.g. g.g .g.', INKS, x, 30)),
  },
  thrupp: {
    ...{ moods: ['cross', 'soft', 'glad'], wall: p.pine, skin: FAIR, brow: p.slate, halfFace: 10.5, halfChest: 17 },
    coat: [p.night, p.navy, p.navy, p.blue],
    collar: '.wwwwrrwwww. g.wwwrrwww.g gg.wrrrWw.gg ....rrrW.... .....rW.....',
    behind: (blank) => blank.ball(24, 21, 14, 9, GREY_HAIR, 0.5).ball(38, 26, 4, 4, GREY_HAIR, 0.5),
    before: (blank) =>
      lathe(blank, 24, 4, 8, (row) => 15 - Math.abs(row - 2) * 0.6, [p.night, p.navy, p.navy, p.blue])
        .rect(12, 12, 24, 2, p.red)
        .ball(24, 15, 13, 2.2, DARK_HAIR)
        .stamp('.gg. gwgg gggo .oo.', INKS, 22, 7),
    details(bitmap) {
      for (const x of [15, 25]) bitmap.stamp('.cccccc. c......c c......c c......c c......c .cccccc.', INKS, x, 22);
      bitmap.rect(23, 24, 2, 1, p.clay);
    },
  },
  pim: {
    ...{ moods: ['cross', 'glad'], wall: p.navy, skin: FAIR, brow: p.earth, halfFace: 12, halfChest: 13 },
    coat: [p.orange, p.gold, p.gold],
    collar: 'oooo....oooo .oooooooooo. .....oo..... .....ob..... .....oo.....',
    behind: (blank) => blank.ball(24, 19, 16, 9, [p.clay, p.orange, p.orange], 0.9),
    before: (blank) =>
      dome(blank, 15, 13, 11, [p.orange, p.gold, p.gold, p.gold, p.cream]).ball(24, 15.5, 19, 3, [
        p.orange,
        p.gold,
        p.gold,
      ]),
    details: (bitmap) => [15, 28].map((x) => bitmap.stamp('c.c.. .c..c', INKS, x, 28)),
  },
  bram: {
    ...{ moods: ['shy', 'glad'], wall: p.wine, skin: FAIR, brow: p.bark, halfFace: 12.5, halfChest: 23 },
    coat: [p.pine, p.moss, p.moss, p.grass],
    collar: '............ ............ rrrrrrrrrrrW .WrrrrrrrWW. ....rrW..... ...rr.rW....',
    behind: (blank) => blank.ball(24, 20, 14, 8, BEARD, 0.6),
    before: (blank) => dome(blank, 15, 15, 9, [p.night, p.dusk, p.dusk, p.slate]).ball(26, 15.5, 14, 2.2, DARK_HAIR),
    details(bitmap) {
      const beard = new Bitmap(SIZE, SIZE).ball(24, 31, 13.5, 11, BEARD, 0.6);
      const chin = new Bitmap(SIZE, SIZE).paint((x, y) =>
        y > 31 - Math.abs(x - 23.5) ** 2 / 30 && beard.alphaAt(x, y)
          ? BEARD[(x * 7 + (y >> 1) * 3) % 5 === 0 ? 3 : x > 31 || y > 39 ? 0 : 1]
          : undefined,
      );
      bitmap.paste(chin, 0, 0).ball(24, 29, 3, 2.2, [BLUSH, BLUSH, p.skin]).rect(20, 33, 8, 3, TAN);
    },
  },
};

function portrait(sitter: Sitter, mood: Mood): Bitmap {
  const wall = new Bitmap(SIZE, SIZE).paint((x, y) =>
    mix(sitter.wall, p.orange, Math.floor((y / SIZE) * 3 + dither(x, y)) * 0.1),
  );
  return paintSitter(wall, sitter, mood);
}

/** Head and shoulders. */
export function paintSitter(bitmap: Bitmap, sitter: Sitter, mood: Mood): Bitmap {
  const { skin, halfFace } = sitter;
  if (sitter.behind) part(bitmap, sitter.behind);
  part(bitmap, (blank) => blank.ball(24, 50, sitter.halfChest, 11, sitter.coat).rect(21, 36, 6, 6, skin[0]));
  bitmap.stamp(sitter.collar, INKS, 18, 40);
  part(bitmap, (blank) => blank.ball(24, 26, halfFace + 2, 3, skin.slice(0, 2)).ball(24, 25, halfFace, 13.5, skin));
  if (mood !== 'plain' && mood !== 'cross')
    for (const x of [17, 31]) bitmap.ball(x, 29.5, 3, 1.6, [mix(skin[1], p.red, 0.35)]);
  const { eye, mouth } = MOODS[mood];
  const mirrored = eye.split(' ').map((row) => [...row].reverse().join(''));
  const inks = { ...INKS, h: sitter.brow };
  bitmap.stamp(eye, inks, 16, 20).stamp(mood === 'shy' ? eye : mirrored.join(' '), inks, 26, 20);
  stroke(bitmap, [25, 27, 25, 29, 23, 30], skin[0]);
  part(bitmap, sitter.before);
  sitter.details?.(bitmap);
  return bitmap.stamp(mouth, INKS, 20, 33);
}

export const portraits: Record<string, Bitmap> = {};
for (const [name, sitter] of Object.entries(SITTERS)) {
  portraits[`portrait-${name}`] = portrait(sitter, 'plain');
  for (const mood of sitter.moods) portraits[`portrait-${name}_${mood}`] = portrait(sitter, mood);
}
