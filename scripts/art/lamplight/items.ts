import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap } from '../bitmap.js';

const FIRE = [p.red, p.orange, p.gold, p.cream];
const INKS = {
  ...{ c: p.cream, g: p.gold, o: p.orange, r: p.red, w: p.wine, e: p.earth, l: p.clay },
  ...{ i: p.ice, s: p.sky, b: p.blue, m: p.mist, d: p.slate, p: p.pink, v: p.violet },
};

const drawn = (size: number, drawing: string): Bitmap => new Bitmap(size, size).stamp(drawing, INKS, 1, 1).outline();
const HEART = '.rr.rr. rprrrrr rrrrrrw .rrrrw. ..rrw.. ...w...';

/** In the order of the upgrades. */
const icons = Bitmap.sheet(
  [
    '......ogg. .....ogccg ....rogccg ...r.oggg. ..r.oroo.. .r.o.r.... ..o.r..... .r........',
    '....s..... ...sis.... ..sicis... ..sicis.s. ...bsb.sis .s.....sis sis.....b. sis....... .b........',
    '....ll.... ...gggo... ..gcggoo.. ..gcggoo.. ..gcggoo.. .gcggggoo. gggggggool ....ee....',
    '.....icc.. ....icc... ...icc.... ..iccccci. .....icc.. ....icc... ...ic..... ..i.......',
    '....r..... ...ro..r.. .r.roo.r.. .rroggror. rrogccgorr rogccccgor .ogkcckgo. ..occcco.. ...c.c....',
    '...dddd... ...d..d... ..dddddd.. ..dgccgd.. ..dgccgd.. ..doggod.. ..dooood.. ..dddddd..',
    '.llllllll. ..iggggi.. ..iggggi.. ...iggi... ....gg.... ...i.gi... ..i.gg.i.. ..iggggi.. .llllllll.',
    '.rrr..rrr. rpprrrrrrr rprrrrrrrw rrrrrrrrrw .rrrrrrrw. ..rrrrrw.. ...rrrw... ....rw....',
  ].map((drawing) => drawn(12, drawing)),
);

function flame(ramp: readonly number[]): Bitmap {
  return animate(4, (frame) =>
    new Bitmap(12, 16).paint((x, y) => {
      const sway = y < 10 ? Math.sin(y * 0.7 + frame * 1.57) * (10 - y) * 0.16 : 0;
      const out = Math.hypot((x - 5.5 - sway) / 4.4, (y - 10.5) / (y < 10.5 ? 10 : 4.4));
      return out < 1 ? ramp[Math.min(3, Math.floor((1 - out) * 5.5))] : undefined;
    }),
  );
}

export const items = {
  icons,
  heart: drawn(9, HEART),
  gem: Bitmap.sheet(
    ['..i.. .iss. isssb .ssb. ..b..', '..c.. .cpp. cpppv .ppv. ..v..', '.ccg. cggoo cggoo .goo. ..o..'].map((each) =>
      drawn(7, each),
    ),
  ),
  bolt: new Bitmap(16, 7).paint((x, y) => {
    const out = Math.hypot((x - 12) / (x < 12 ? 12 : 3.5), (y - 3) / 3.2);
    return out < 1 ? FIRE[Math.min(3, Math.floor((1 - out) * 5.5))] : undefined;
  }),
  wisp: flame([p.blue, p.sky, p.ice, p.cream]),
  speck: new Bitmap(2, 2).rect(0, 0, 2, 2, 0xffffff),
  haze: new Bitmap(32, 32).paint((x, y) => [0xffffff, Math.max(0, 1 - Math.hypot(x - 15.5, y - 15.5) / 16) ** 2]),
};
