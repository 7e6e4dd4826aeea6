import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, type Legend } from '../bitmap.js';

/** Four frames of a walk: the body bobs over legs that are apart, together, apart the other way, and together. */
function walker(width: number, height: number, body: string, legs: readonly string[], legend: Legend): Bitmap {
  const rowsOf = (drawing: string): number => drawing.trim().split(/\s+/).length;
  const hips = height - 2 - rowsOf(legs[0]);
  return animate(4, (frame) => {
    const figure = new Bitmap(width, height)
      .stamp(legs[frame % 2 ? 1 : frame], legend, 1, hips)
      .stamp(body, legend, 1, hips - rowsOf(body) + (frame % 2 ? 0 : 1))
      .outline();
    return new Bitmap(width, height).ball(width / 2, height - 2, width / 2 - 2, 2, [p.ink]).paste(figure, 0, 0);
  });
}

const hero = walker(
  20,
  22,
  `......nn.......... .....nbbn......... .....bbbbn........ ....nggggn........ ..nbbbbbbbbn...... ....essss....eee..
   ....esksk....e.g.. ....essss....eggg. ...rrrrrr....egcg. ..rrwrrrrr...egcg. .rrwbbbbbbbssegog. .rw.bbbbbn...e....
   ....eegeen...e.... ...bbbbbbnn..e.... ...bbbbnnnn..e....`,
  [
    '....kk..kk...e .....k..kk.... ...ee....ee...',
    '.....kkkk....e .....kkk...... .....eeee.....',
    '.....kk.kk...e ....kk..k..... ....ee..ee....',
  ],
  { n: p.navy, b: p.blue, g: p.gold, e: p.earth, s: p.skin, k: p.night, r: p.red, w: p.wine, c: p.cream, o: p.orange },
);

const ghoul = walker(
  14,
  18,
  `....mggm.... ...mllllg... ...glyly.... ...gllllg... ...mgkkk.... ..pvmggp.... .pvvvvllllg. .pvvvvp...g. .ppvvpp..... ..pp.pp.....`,
  [
    '..mg..g..... ..g...gg.... .gg....g....',
    '...mgg...... ...mg....... ...ggg......',
    '...gmm...... ..gg.mm..... ..g...mm....',
  ],
  { m: p.grass, g: p.leaf, l: p.lime, y: p.red, k: p.ink, p: p.plum, v: p.violet },
);

const skeleton = walker(
  14,
  20,
  `...mcccm.... ..mccccc...i ..mckrckr..i ..mccccc...i ...mcmc....i ....s......i ..mcccm...gg .m.sms.mmmm. .m.ccc...... ...sms...... ...ccc......`,
  [
    '..m...c..... ..m...c..... .mm....cc...',
    '...m.c...... ...m.c...... ...mmcc.....',
    '...c.m...... ..c...m..... ..cc..mm....',
  ],
  { m: p.mist, c: p.cream, s: p.slate, k: p.ink, r: p.red, i: p.stone, g: p.clay },
);

const hound = walker(
  20,
  15,
  `...........w..w... o..........rwwr... ro..o.o.o.wrrrrr.. .rwwrwrwrwrrryrrrk ..wrrrrrrrrrrrrrr. ..wrrrrrrrrrwc.c.. ..wwrwwwwrrw......`,
  [
    '..wr......rw...... .wr........rw..... .r..........r.....',
    '...wr....wr....... ...wr....wr....... ....r.....r.......',
    '....rw..wr........ .....rw.r......... ......r.r.........',
  ],
  { w: p.wine, r: p.red, o: p.orange, y: p.gold, k: p.ink, c: p.cream },
);

const bat = animate(4, (frame) => {
  const lift = [-3, 0, 3, 0][frame];
  return new Bitmap(18, 14)
    .paint((x, y) => {
      const out = Math.abs(x - 8.5);
      const top = 5 + (lift * out) / 8;
      return out < 8 && y >= top && y < top + 4 - out / 3 - (x % 2) * 0.8
        ? y < top + 1
          ? p.pink
          : p.violet
        : undefined;
    })
    .stamp('p..p pppp yppy pppp .pp.', { p: p.plum, y: p.gold }, 7, 4)
    .outline();
});

const reaper = animate(4, (frame) => {
  const bob = [0, 1, 2, 1][frame];
  const robe = [p.night, p.plum, p.plum, p.violet];
  return new Bitmap(40, 44)
    .paint((x, y) => {
      const half = 5 + (y - 14 - bob) * 0.3;
      const hem = 39 + 2 * Math.sin(x * 1.3 + frame * 1.57);
      if (y < 14 + bob || y > hem || Math.abs(x - 18) > half) return undefined;
      return robe[Math.max(0, Math.min(3, Math.floor(2 - (x - 18) / half + Math.sin(x * 1.1) * 0.8)))];
    })
    .ball(19, 12 + bob, 8, 8, robe)
    .ball(21, 13 + bob, 5, 5, [p.ink])
    .stamp('.cccc. cccccc crcrcm cccccm .cmcm.', { c: p.cream, m: p.stone, r: p.red }, 18, 11 + bob)
    .rect(33, 3 + bob, 2, 36, p.earth)
    .stamp(
      '.......iiiiiiiii ....iiiimmmmmmmm ..iimmss........ .imss........... is..............',
      { i: p.ice, m: p.mist, s: p.slate },
      19,
      1 + bob,
    )
    .rect(27, 22 + bob, 8, 2, p.cream)
    .outline();
});

export const cast = { hero, ghoul, skeleton, hound, bat, reaper };
