import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, noise } from '../bitmap.js';
import { lathe, mix, part } from '../showcase/paint.js';
import { BRAM_HEAD } from './cast.js';
import { INKS, stroke, write } from './paint.js';

const PAINT = mix(p.cream, p.pink, 0.25);

function litWindow(bitmap: Bitmap, x: number, y: number, width: number, height: number, frame: number): Bitmap {
  return bitmap
    .rect(x - 1, y - 1, width + 2, height + 2, frame)
    .rect(x, y, width, height, p.gold)
    .rect(x, y, width, 2, p.orange)
    .rect(x + 1, y + 3, 1, height - 6, p.cream);
}

function flowers(bitmap: Bitmap, x: number, y: number, radius: number): Bitmap {
  bitmap.ball(x, y, radius, radius * 0.55, [p.pine, p.moss, p.grass], 0.8);
  for (let i = 0; i < radius; i++) {
    const [left, top] = [Math.round(x - radius + 1 + i * 1.8), Math.round(y - noise(i, x) * radius * 0.6)];
    bitmap.rect(left, top, 2, 2, i % 3 ? p.red : p.pink);
  }
  return bitmap;
}

function office(): Bitmap {
  const brick = (x: number, y: number): number =>
    y % 4 === 0 || (x + (y >> 2) * 4) % 8 === 0
      ? p.bark
      : mix(p.earth, p.red, noise((x + (y >> 2) * 4) >> 3, y >> 2) * 0.45);
  const bitmap = new Bitmap(124, 94).paint((x, y) => {
    if (x >= 91 && x < 103 && y >= 6 && y < 26) return brick(x, y);
    if (x < 10 || x >= 114 || y < 42) return undefined;
    if (y >= 80) return brick(x, y);
    return mix(PAINT, p.plum, (y < 55 ? 0.5 : 0.18) + (y % 4 === 0 ? 0.15 : 0) + noise(x >> 4, y >> 2) * 0.06);
  });
  bitmap.rect(89, 5, 16, 2, p.stone).rect(94, 1, 5, 4, p.clay);
  bitmap.paint((x, y) => {
    if (y < 18 || y >= 42 || Math.abs(x - 61.5) > 44 + (y - 18) * 0.72) return undefined;
    const across = x + ((y >> 2) % 2) * 3;
    if (y === 18) return p.pink;
    if (y % 4 === 3 || across % 6 === 0) return p.night;
    const slate = noise(Math.floor(across / 6), y >> 2);
    return slate > 0.94 ? p.moss : mix(p.dusk, p.violet, slate * 0.25 + (42 - y) / 120);
  });
  // The valance: boards cut to points.
  bitmap.rect(1, 42, 122, 2, p.moss).paint((x, y) => {
    const inBoard = x > 1 && x < 122 && y >= 44 && y < (x % 4 === 0 ? 51 : x % 2 ? 50 : 48);
    return inBoard ? (x % 4 === 2 ? p.stone : p.cream) : undefined;
  });
  for (const x of [10, 111]) bitmap.rect(x, 51, 3, 29, p.pine);
  bitmap.rect(10, 79, 104, 1, p.pine);
  for (const x of [20, 86]) {
    litWindow(bitmap, x, 58, 18, 18, p.pine)
      .rect(x + 8, 58, 2, 18, p.pine)
      .rect(x, 66, 18, 1, p.pine);
    flowers(bitmap, x + 9, 77, 10)
      .rect(x - 2, 79, 22, 4, p.moss)
      .rect(x - 2, 82, 22, 1, p.pine);
  }
  bitmap
    .rect(51, 55, 22, 39, p.pine)
    .rect(53, 57, 18, 37, p.moss)
    .rect(56, 79, 12, 11, p.pine)
    .rect(57, 80, 11, 10, p.moss);
  litWindow(bitmap, 57, 61, 10, 11, p.pine).rect(68, 75, 2, 2, p.gold);
  bitmap.rect(42, 61, 7, 11, p.cream).stamp('NNNNN ..... ll.l. ..... l.ll. ..... ..r..', INKS, 43, 62);
  part(bitmap, (blank) => blank.ball(62, 31, 8, 8, [p.moss]).ball(62, 31, 6.5, 6.5, [p.mist, p.cream, p.cream]));
  return bitmap.stamp('k. k. k. k. k. kr k. k. k.', INKS, 61, 26).outline();
}

function lamp(lit: number): Bitmap {
  const glass = lit ? { x: p.gold, y: p.cream } : { x: p.slate, y: p.stone };
  return new Bitmap(14, 56)
    .rect(6, 16, 2, 39, p.pine)
    .rect(6, 16, 1, 39, p.moss)
    .stamp('.MP. MMPP MMPP MMPP MMPP MMPP MMPP MMPP', INKS, 5, 47)
    .rect(2, 19, 10, 1, p.pine)
    .stamp(
      `....MP.... ....MP.... ..MMMPPP.. MMMMMPPPPP .PxxxxxxP. .PxyyyxxP. .PxyyyyxP. .PxyyyyxP. ..PxyyxP.. ..PxyyxP..
      ..PxxxxP.. ..MMPPPP.. ...MPPP... ....MP....`,
      { ...INKS, ...glass },
      2,
      2,
    )
    .outline();
}

function bench(): Bitmap {
  const bitmap = new Bitmap(40, 20);
  for (const x of [4, 34]) bitmap.rect(x, 2, 2, 17, p.pine);
  for (const y of [2, 6, 11]) bitmap.rect(1, y, 38, 3, p.earth).rect(1, y, 38, 1, p.clay);
  return bitmap.rect(17, 3, 6, 2, p.gold).outline();
}

function churns(): Bitmap {
  const bitmap = new Bitmap(26, 20);
  const width = (row: number): number => [2, 4, 4, 3, 3, 4][row] ?? 5;
  for (const x of [18, 7])
    part(bitmap, (blank) =>
      lathe(blank, x, 1 + (x >> 3), 18 - (x >> 3), width, [p.slate, p.stone, p.mist]).rect(x - 5, 14, 10, 1, p.dusk),
    );
  return bitmap;
}

function nameboard(): Bitmap {
  const bitmap = new Bitmap(54, 38).rect(7, 20, 2, 17, p.stone).rect(45, 20, 2, 17, p.stone);
  bitmap.rect(1, 1, 52, 23, p.cream).rect(2, 2, 50, 21, p.pine);
  return write(write(bitmap, 'LITTLE', 10, 4, p.cream), 'EBBING', 10, 13, p.cream).outline();
}

function signal(danger: number): Bitmap {
  const bitmap = new Bitmap(56, 84).rect(30, 5, 3, 78, PAINT).rect(32, 5, 1, 78, p.stone).rect(30, 66, 3, 17, p.night);
  bitmap.stamp('.r. rrr rrW', INKS, 30, 2).rect(10, 81, 22, 1, p.slate);
  const drop = danger ? 0 : 12;
  stroke(bitmap, [31, 14, 13, 14 + drop], p.red, 4);
  stroke(bitmap, [18, 14 + drop * 0.72, 17, 14 + drop * 0.78], p.cream, 4);
  bitmap.ball(35.5, 16, 4, 4, [p.night]).ball(35.5, 16, 2.5, 2.5, [danger ? p.orange : p.lime]);
  const lean = danger ? -1 : 1;
  stroke(bitmap, [9, 79, 9 + lean * 4, 67], p.red, 2);
  stroke(bitmap, [9 + lean * 4, 66, 9 + lean * 5, 62], p.mist, 2);
  return bitmap.ball(10, 83, 8, 6, [p.night, p.dusk, p.slate]).outline();
}

function train(emptyCab: number): Bitmap {
  const bitmap = new Bitmap(200, 56).paint((x, y) => {
    const inset = y < 10 ? (10 - y) ** 2 / 4 : 0;
    if (y < 4 || x < 3 + inset || x > 196 - inset) return undefined;
    if (y < 11) return [p.mist, p.stone, p.stone, p.slate, p.slate, p.slate, p.night][y - 4];
    if (y < 31) return y < 13 ? p.stone : PAINT;
    if (y >= 49) return p.night;
    return y === 33 || y === 46 ? p.gold : mix(p.wine, p.red, y < 39 ? 0.3 : 0);
  });
  for (let x = 24; x < 180; x += 30) bitmap.rect(x, 2, 7, 2, p.slate);
  for (const x of [10, 28, 46, 92, 110, 128, 146]) {
    litWindow(bitmap, x, 15, 13, 13, p.earth)
      .rect(x + 1, 23, 4, 5, p.clay)
      .rect(x + 9, 23, 4, 5, p.clay);
  }
  for (const x of [66, 165]) {
    for (const edge of [x, x + 20]) bitmap.rect(edge, 12, 1, 37, p.bark);
    litWindow(bitmap, x + 3, 14, 15, 17, p.earth).rect(x + 2, 37, 3, 1, p.cream);
  }
  // Bram faces back along the platform.
  const looking = BRAM_HEAD.split(/\s+/).map((row) => [...row].reverse().join(''));
  if (!emptyCab) bitmap.rect(170, 27, 12, 4, p.moss).stamp(looking.join(' '), INKS, 168, 15);
  litWindow(bitmap, 190, 15, 6, 13, p.earth).rect(196, 34, 3, 5, p.cream);
  return write(bitmap, '612', 114, 36, p.gold).rect(1, 46, 198, 2, p.night).outline();
}

export const railway = {
  office: office(),
  lamp: animate(2, lamp),
  bench: bench(),
  churns: churns(),
  tub: flowers(
    lathe(new Bitmap(20, 20), 10, 10, 9, (row) => 7 - row / 4, [p.bark, p.earth, p.clay]),
    10,
    8,
    8,
  ).outline(),
  nameboard: nameboard(),
  signal: animate(2, signal),
  train: animate(2, train),
  pointer: new Bitmap(7, 6).stamp('wwwww .wwg. ..g..', INKS, 1, 1).outline(),
};
