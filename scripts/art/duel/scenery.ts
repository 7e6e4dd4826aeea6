import { palette as p } from '../../../stories/assets/palette.js';
import { animate, Bitmap, noise } from '../bitmap.js';
import { mix, part } from '../showcase/paint.js';

const [WIDTH, HEIGHT] = [384, 216];
/** The far layers repeat after this many pixels. */
const SPAN = 512;
const SKY = [
  p.night,
  p.dusk,
  p.plum,
  mix(p.plum, p.pink, 0.4),
  mix(p.wine, p.pink, 0.6),
  mix(p.pink, p.orange, 0.6),
  p.skin,
];

function sky(): Bitmap {
  return new Bitmap(WIDTH, HEIGHT).paint((x, y) => {
    const moon = Math.hypot(x - 192, y - 92);
    const isCloud = [
      [150, 108, 62],
      [236, 118, 54],
      [60, 66, 44],
      [330, 78, 50],
    ].some(([cx, cy, reach]) => Math.abs(y - cy) < 3.4 * (1 - ((x - cx) / reach) ** 2));
    const band = (y / 165) * (SKY.length - 1) + ((x + y) % 2) * 0.14;
    const colour = SKY[Math.min(SKY.length - 1, Math.floor(band))];
    if (isCloud) return mix(colour, p.pink, 0.45);
    const isCrater = [
      [176, 76, 9],
      [208, 92, 6],
      [186, 100, 4],
      [204, 68, 4],
    ].some(([cx, cy, r]) => Math.hypot(x - cx, y - cy) < r);
    if (moon < 42) return mix(p.cream, p.skin, isCrater ? 0.6 : 0.2);
    if (moon < 58) return mix(colour, p.cream, moon < 48 ? 0.22 : 0.09);
    return y < 70 && noise(x, y) > 0.995 ? p.mist : colour;
  });
}

/** A ridge whose foot is lost in mist. */
function ridge(top: number, size: number, phase: number, colour: number, firs: boolean): Bitmap {
  const wave = (x: number, turns: number): number => Math.abs(Math.sin((x / SPAN) * Math.PI * turns + phase * turns));
  return new Bitmap(SPAN, HEIGHT).paint((x, y) => {
    const fir = firs ? Math.abs((x % 8) - 3.5) * 2.4 - noise(x >> 3, 1) * 9 : 0;
    const crest = top + size * (wave(x, 3) * 0.6 + wave(x, 7) * 0.3 + wave(x, 19) * 0.1) + fir;
    const mist = Math.floor(Math.max(0, y - top - size * 0.7 + ((x + y) % 2) * 2) / 9);
    return y < crest ? undefined : mix(colour, mix(p.pink, p.plum, 0.45), Math.min(0.6, mist * 0.14));
  });
}

/** The bridge that they fight on, with a cherry tree at each end. */
function bridge(): Bitmap {
  const half = new Bitmap(280, HEIGHT);
  const wood = [mix(p.bark, p.ink, 0.3), p.bark, mix(p.bark, p.wine, 0.6), mix(p.wine, p.red, 0.3)];
  half.paint((x, y) => {
    const trunk = 26 + Math.sin(y / 26) * 7 + (170 - y) * 0.08;
    const isBough = x > trunk && x < 110 && Math.abs(y - (96 - (x - 26) * 0.55)) < 3.4 - x / 50;
    return y > 50 && (Math.abs(x - trunk) < 3 + y / 40 || isBough)
      ? mix(p.ink, p.bark, x > trunk + 2 ? 0.8 : 0.35)
      : undefined;
  });
  const blossom = [mix(p.plum, p.wine, 0.5), mix(p.wine, p.pink, 0.45), mix(p.wine, p.pink, 0.8), p.pink];
  for (const [x, y, r] of [
    [8, 62, 26],
    [98, 50, 20],
    [66, 44, 26],
    [28, 36, 30],
    [46, 68, 17],
    [120, 58, 11],
  ])
    half.ball(x, y, r, r * 0.62, blossom, 0.55);
  part(half, (b) => {
    b.rect(0, 152, 280, 4, wood[2]).rect(0, 152, 280, 1, wood[3]).rect(0, 165, 280, 3, wood[1]);
    for (let x = 32; x < 280; x += 70)
      b.rect(x, 146, 6, 32, wood[2])
        .rect(x, 146, 2, 32, wood[1])
        .ball(x + 3, 143, 4, 4, [p.earth, p.clay, p.gold]);
    return b;
  });
  part(half, (b) =>
    b
      .rect(83, 64, 1, 22, p.bark)
      .ball(83.5, 94, 7, 9, [p.red, p.orange, p.gold, p.cream])
      .rect(80, 84, 7, 2, p.bark)
      .rect(80, 102, 7, 2, p.bark),
  );
  const whole = new Bitmap(560, HEIGHT).paste(half, 0, 0).paste(half.mirrored(), 280, 0);
  return whole.paint((x, y) => {
    if (y < 176) return undefined;
    if (y >= 200)
      return y < 202 ? wood[3] : y > 208 || y === 202 ? p.ink : x % 70 === 35 && y === 205 ? p.clay : wood[1];
    // The planks spread towards the viewer.
    const across = (x - 280) / (16 + (y - 176) * 0.14);
    const plank = Math.floor(across);
    const sheen =
      Math.max(0, 1 - Math.abs(x - 280) / 220) * 0.3 + noise(plank, 3) * 0.2 + (noise(x >> 2, y) > 0.9 ? 0.1 : 0);
    return y === 176 || across - plank < 0.07 ? wood[0] : mix(mix(p.bark, p.earth, 0.6), p.skin, sheen * 0.7);
  });
}

/** A crescent of wind. It is white, to be tinted. */
const wave = (): Bitmap =>
  animate(3, (frame) =>
    new Bitmap(40, 44).paint((x, y) => {
      const [outer, inner] = [Math.hypot(x - 16, y - 21.5), Math.hypot(x - 6, (y - 21.5) * 0.95)];
      if (outer > 22) return undefined;
      if (inner > 23) return inner > 27 ? 0xffffff : p.mist;
      return y % 3 === frame && inner > 8 + noise(y, frame) * 12 && x > 4 ? [p.mist, 0.6] : undefined;
    }),
  );

export const paintScenery = (): Record<string, Bitmap> => ({
  sky: sky(),
  peaks: ridge(98, 52, 0.4, mix(p.plum, p.slate, 0.45), false),
  firs: ridge(134, 26, 1.3, mix(p.night, p.plum, 0.45), true),
  bridge: bridge(),
  wave: wave(),
  ring: new Bitmap(32, 32).paint((x, y) =>
    Math.abs(Math.hypot(x - 15.5, y - 15.5) - 14) < 1.2 ? 0xffffff : undefined,
  ),
  streak: new Bitmap(7, 1).rect(0, 0, 7, 1, 0xffffff),
  petal: new Bitmap(3, 2).rect(0, 0, 2, 1, p.cream).rect(1, 1, 2, 1, p.pink),
});
