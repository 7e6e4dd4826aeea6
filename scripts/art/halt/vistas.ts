import { palette as p } from '../../../stories/assets/palette.js';
import { HORIZON, MOON, ROOM_WIDTH, SCREEN } from '../../../stories/halt/marks.js';
import { Bitmap, noise, type Ramp } from '../bitmap.js';
import { mix } from '../showcase/paint.js';
import { dither, stroke } from './paint.js';

const WATERLINE = 160;

/** A colour along a ramp, in dithered bands of three to a step. */
function blend(ramp: Ramp, amount: number, x: number, y: number): number {
  const place = Math.floor(Math.max(0, Math.min(1, amount)) * (ramp.length - 1) * 3 + 0.25 + dither(x, y) * 0.5) / 3;
  return mix(ramp[Math.floor(place)], ramp[Math.min(ramp.length - 1, Math.floor(place) + 1)], place % 1);
}

/** Smooth noise from 0 to 1. */
function swell(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const between = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  const row = (at: number): number => between(noise(left, at), noise(left + 1, at), x - left);
  return between(row(top), row(top + 1), y - top);
}

/** Sky, and the sea that mirrors it, with a sun or a moon. */
function sky(ramp: Ramp, cloud: Ramp, disc: { x: number; y: number; radius: number }, stars: number): Bitmap {
  const cloudAt = (x: number, y: number): number =>
    swell(x / 60 + y / 30, y / 7) * 0.7 + swell(x / 14, y / 3) * 0.3 - Math.abs(y - 40) / 260;
  return new Bitmap(SCREEN.width, SCREEN.height).paint((x, y) => {
    const away = Math.hypot(x - disc.x, y - disc.y);
    if (y >= HORIZON) {
      const depth = (y - HORIZON) / (SCREEN.height - HORIZON);
      const wave = swell(x / (8 + depth * 22), y / 1.3);
      if (y % 2 === 0 && Math.abs(x - disc.x) < (wave - 0.25) * (26 + depth * 30)) return mix(p.cream, ramp[3], depth);
      return mix(blend(ramp, 0.8 - depth * 0.85 + (wave > 0.62 ? 0.1 : 0), x, y), p.navy, 0.25);
    }
    if (away < disc.radius) return p.cream;
    const clear = blend(ramp, y / (HORIZON + 12) + Math.max(0, 0.25 - away / 320), x, y);
    if (cloudAt(x, y) > 0.58) return mix(clear, cloudAt(x, y + 2) > 0.58 ? cloud[0] : cloud[1], 0.6);
    return noise(x, y) < stars * (1 - y / 70) ? p.cream : clear;
  });
}

/** Mud banks, and the tower of the church that the sea took. */
function marsh(): Bitmap {
  const [far, near] = [mix(p.plum, p.pink, 0.3), mix(p.plum, p.dusk, 0.6)];
  const land = new Bitmap(ROOM_WIDTH, HORIZON + 3).paint((x, y) =>
    y <= HORIZON && y > HORIZON + 4 - swell(x / 50, 3) * 9 - noise(x >> 1, 1) * 1.5 && Math.abs(x - 290) > 60
      ? far
      : undefined,
  );
  land.rect(232, 58, 13, 33, near).rect(232, 58, 2, 33, far).rect(237, 64, 3, 6, p.orange);
  for (const x of [232, 237, 242]) land.rect(x, 55, 3, 3, near);
  land.paint((x, y) =>
    x > 212 && x <= 232 && y > 80 + Math.max(0, 220 - x) + noise(x >> 2, 0) * 3 ? near : undefined,
  );
  for (const [i, x] of [352, 359, 368, 380, 395].entries()) land.rect(x, 85 - (i % 2), 1, 6, near);
  return new Bitmap(ROOM_WIDTH, SCREEN.height).paste(land, 0, 0).paint((x, y) => {
    if (y > 94 && y < 108 && swell(x / 34, y / 3.2) > 0.72) return swell(x / 34, (y - 1) / 3.2) > 0.72 ? near : far;
    const mirrored = y > HORIZON + 2 && y % 2 === 0 && land.alphaAt(x + Math.round(Math.sin(y)), 2 * HORIZON + 4 - y);
    return mirrored ? [near, 0.5] : undefined;
  });
}

/** The line, the flagstones, and the arches that keep them out of the water. */
function platform(): Bitmap {
  const masonry = (x: number, y: number): number | undefined => {
    const arch = Math.hypot((x % 64) - 32, (y - WATERLINE) * 1.5);
    if (arch < 18) return mix(p.ink, p.night, arch / 24);
    if (arch < 22) return Math.floor(Math.atan2(y - WATERLINE, (x % 64) - 32) * 9) % 2 ? p.slate : p.dusk;
    const across = x + (y >> 2) * 5;
    if (y > WATERLINE - 2 - swell(x / 4, 9) * 6) return noise(x, y) > 0.7 ? p.moss : p.pine;
    return y % 4 === 0 || across % 10 === 0
      ? p.night
      : mix(p.dusk, p.earth, noise(Math.floor(across / 10), y >> 2) * 0.6);
  };
  const flagstone = (x: number, y: number): number => {
    const row = Math.floor((y - 116) / 6);
    const across = x + row * 11 + Math.floor((y - 116) / 2);
    const puddle = Math.min(
      ...[
        [132, 132],
        [330, 127],
        [474, 133],
      ].map(([px, py]) => Math.hypot((x - px) / 17, (y - py) / 3.6)),
    );
    if (puddle + swell(x / 5, y / 2) * 0.4 < 1.15) return swell(x / 6, y) > 0.68 ? p.mist : mix(p.slate, p.navy, 0.3);
    const stone = mix(mix(p.slate, p.clay, 0.35), p.skin, noise(Math.floor(across / 24), row) * 0.2);
    if ((y - 116) % 6 === 5 || across % 24 === 0) return swell(x / 9, y) > 0.78 ? p.moss : mix(stone, p.night, 0.35);
    return noise(x, y) > 0.95 ? mix(stone, p.night, 0.15) : stone;
  };
  return new Bitmap(ROOM_WIDTH, SCREEN.height).paint((x, y) => {
    if (y < 107) return undefined;
    if (y === 108) return mix(p.pink, p.cream, 0.4);
    if (y < 113) return y > 109 && x % 9 < 4 ? p.bark : noise(x, y) > 0.6 ? p.dusk : p.night;
    if (y < 116) return y === 114 && noise(x, 0) > 0.06 ? p.cream : p.stone;
    if (y < 140) return flagstone(x, y);
    if (y < 144) return x % 18 === 0 ? p.dusk : [mix(p.stone, p.skin, 0.5), p.stone, p.slate, p.ink][y - 140];
    if (y < WATERLINE) return masonry(x, y);
    const under = y - WATERLINE;
    if (under > 19 || (under > 9 && swell(x / 16, y) < (under - 9) / 10)) return undefined;
    return [
      mix(masonry(x + 64 + Math.round(Math.sin(y * 1.3) * 1.5), WATERLINE - 1 - under) ?? p.ink, p.ink, 0.4),
      0.75,
    ];
  });
}

function reeds(): Bitmap {
  const bitmap = new Bitmap(ROOM_WIDTH, SCREEN.height);
  for (let x = 8; x < ROOM_WIDTH - 12; x += 2) {
    const height = (swell(x / 36, 20) - 0.42) * 80 * (0.5 + noise(x, 5) * 0.7);
    if (height < 5) continue;
    const [tipX, tipY] = [x + Math.round(noise(x, 6) * 9 - 3), Math.round(SCREEN.height - height)];
    stroke(bitmap, [x, SCREEN.height, x + 1, tipY + height / 2, tipX, tipY], x % 6 ? p.ink : p.pine);
    if (noise(x, 7) > 0.6) bitmap.rect(tipX, tipY - 4, 2, 6, p.bark).dot(tipX + 1, tipY - 4, p.clay);
  }
  return bitmap;
}

export const vistas = {
  sunset: sky(
    [p.dusk, p.plum, mix(p.pink, p.red, 0.35), p.orange, p.gold],
    [p.plum, p.gold],
    { x: 290, y: 76, radius: 14 },
    0,
  ),
  nightfall: sky([p.night, p.navy, p.navy, p.blue, p.sky], [p.dusk, p.mist], MOON, 0.008),
  marsh: marsh(),
  platform: platform(),
  reeds: reeds(),
};
