import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, noise, shade } from '../bitmap.js';
import { grid, mix, part, times } from '../showcase/paint.js';

const GREENS = [p.moss, p.grass, p.leaf, p.lime];
const DEPTHS = [p.navy, mix(p.navy, p.blue, 0.5), p.blue, mix(p.blue, p.sky, 0.5), p.sky];
const [WIDTH, HEIGHT] = [320, 84];

/** A mound of turf with the pond in it. Nothing touches the sides, so it looks whole on a page of any width. */
function pond(frame: number): Bitmap {
  const reach = (x: number, y: number, radiusX: number, radiusY: number, middle: number): number =>
    Math.abs((x + 0.5 - WIDTH / 2) / radiusX) ** 5 + Math.abs((y - middle) / radiusY) ** 2.4;
  const bitmap = new Bitmap(WIDTH, HEIGHT);
  for (const [x, y, radius] of [
    [34, 15, 11],
    [50, 13, 8],
    [268, 13, 8],
    [286, 14, 12],
  ])
    part(bitmap, (blank) => blank.ball(x, y, radius * 1.2, radius, GREENS, 0.35));
  bitmap.paint((x, y) => {
    const tuft = noise(x, 1) > 0.72 ? 1 : 0;
    if (reach(x, Math.min(y + tuft, 50), 159, 42, 50) > 1) return undefined;
    const shore = reach(x, y + Math.sin(x / 13), 147, 21, 34);
    if (shore > 1) {
      if (y < 34 && reach(x, y + 3 + Math.sin(x / 13), 147, 21, 34) <= 1) return noise(x, y) > 0.7 ? p.bark : p.earth;
      return shade([p.pine, ...GREENS], 0.86 - y / 105 + (noise(x, y >> 1) - 0.5) * 0.16);
    }
    if (shore > 0.88 + 0.04 * Math.sin(x / 5 + (frame * Math.PI) / 2)) return p.ice;
    const wave = Math.floor((x + noise(0, y) * 40) / 7);
    const glints = y % 3 === 0 && noise(wave, y) > 0.8 && (Math.floor(noise(y, wave) * 4) + frame) % 4 < 2;
    return shade(DEPTHS, 1.12 - y / 68 + ((x + y) % 2) * 0.04 + (glints ? 0.3 : 0));
  });
  return bitmap.outline();
}

function reeds(frame: number): Bitmap {
  const bitmap = new Bitmap(24, 44);
  const sway = Math.sin((frame * Math.PI) / 2) * 1.2;
  for (const [root, height, lean, isBulrush] of [
    [9, 36, -3, 1],
    [14, 29, 3, 1],
    [7, 20, -4, 0],
    [11, 24, 0, 0],
    [16, 17, 4, 0],
  ]) {
    const xAt = (up: number): number => Math.round(root + (lean + sway) * (up / height) ** 2);
    for (let up = 0; up < height; up++) {
      bitmap.dot(xAt(up), 42 - up, shade(GREENS, 0.2 + up / height));
      if (!isBulrush && up < height * 0.7) bitmap.dot(xAt(up) + 1, 42 - up, p.grass);
    }
    if (isBulrush) bitmap.ball(xAt(height - 3) + 0.5, 42 - height + 5, 2, 5, [p.bark, p.earth, p.clay]);
  }
  return bitmap.outline(p.pine);
}

/** A pad, a bud and two stages of its flower. */
function lily(frame: number): Bitmap {
  const flowers = ['.', '. . . ....p.... ...pwp... ...vpv...', '. . ...p.p... ..ppwpp.. ..vpppv.. ...vvv...'];
  const open = '....w.... .w.pwp.w. .ppwgwpp. wppgggppw .vpppppv. ..vvvvv..';
  const bitmap = new Bitmap(17, 12).ball(8.5, 8, 7, 3, GREENS).outline(p.pine);
  return part(bitmap, (blank) =>
    blank.stamp(flowers[frame] ?? open, { p: p.pink, v: p.violet, w: p.cream, g: p.gold }, 4, 1),
  );
}

function splash(frame: number): Bitmap {
  const time = (frame + 1) / 6;
  const bitmap = new Bitmap(44, 28).paint((x, y) => {
    const ring = Math.hypot((x - 21.5) / (9 + 12 * time), (y - 22) / (2 + 3 * time));
    return Math.abs(ring - 0.9) < 0.14 ? [p.ice, 1.2 - time] : undefined;
  });
  for (let drop = 0; drop < 9 && time < 1; drop++) {
    const [x, height] = [22 + (drop - 4) * (1.6 + 3.4 * time), 9 + 11 * noise(drop, 3)];
    const size = time < 0.6 ? 2 : 1;
    bitmap.rect(x, 21 - height * 4 * time * (1 - time), size, size, drop % 2 ? p.cream : p.sky);
  }
  return bitmap;
}

const pod = new Bitmap(34, 34);
for (let i = 0; i <= 12; i++)
  pod.ball(
    6 + i * 1.8,
    25 - i * 0.6 - (i * i) / 15,
    2 + Math.sin(i / 3.8) * 4.5,
    2 + Math.sin(i / 3.8) * 4.5,
    GREENS.slice(0, 2),
  );
pod.outline();
for (const [x, y] of [
  [22, 13],
  [17, 17],
  [11, 21],
])
  part(pod, (blank) => blank.ball(x, y, 3.6, 3.6, [p.grass, p.leaf, p.lime, p.cream]));

const rosette = new Bitmap(34, 34).stamp(
  '.rrrr..rrrr. .rrrr..rrrr. .rrrr..rrrr. rrrrw..wrrrr rrrrw..wrrrr rrrrw..wrrrr rrrw....wrrr rr.w....w.rr',
  { r: p.red, w: p.wine },
  11,
  23,
);
part(rosette.outline(), (blank) =>
  blank
    .ball(17, 14, 11, 11, [p.orange, p.gold, p.gold, p.cream])
    .stamp(
      '....o.... ....o.... ...ooo... ooooooooo .ooooooo. ..ooooo.. ..ooooo.. .ooo.ooo. .o.....o.',
      { o: p.red },
      13,
      9,
    ),
);

export const scenery = {
  pond: grid(times(4, pond), 1),
  reeds: animate(4, reeds),
  lily: animate(4, lily),
  splash: animate(6, splash),
  pea: new Bitmap(6, 6).ball(3, 3, 2, 2, GREENS.slice(1)).outline(p.pine),
  pod,
  rosette,
};
