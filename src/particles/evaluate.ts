import { cos, sin } from '../base/maths.js';
import { FLOATS_PER_DRAW } from '../draw/draw-list.js';
import * as Field from '../draw/fields.js';
import { CURVE_STEPS } from './curves.js';
import { scramble, seedOf, TEN_BITS } from './dice.js';
import type { Emission } from './emission-log.js';
import { DIRECTIONS } from './particle-type.js';
import { CHUNK, type Sheet } from './sheet.js';
import { vary } from './variations.js';

/** Lists those from `start` on that still live, at most `CHUNK`, with their random bits. Returns how many. */
function findLiving(
  { indices, rolls, age }: Sheet,
  { type, count: all }: Emission,
  seed: number,
  start: number,
): number {
  const end = Math.min(all, start + CHUNK) | 0;
  const lifeFrom = +type.life.from;
  const lifeStep = type.life.width * TEN_BITS;
  let count = 0;
  for (let i = start | 0; i < end; i++) {
    const bits = scramble((seed + i) | 0);
    indices[count] = i;
    rolls[count] = bits;
    // Without a branch, which would be missed for half of an old burst.
    count += +(age < lifeFrom + lifeStep * (bits & 1023));
  }
  return count;
}

/**
 * Writes those of an emission's particles from `start` on that still live, at most `CHUNK`, as draws from the sheet's
 * `first`. Returns how many. This loop has only what every particle needs, so that its numbers fit in registers.
 */
export function evaluate(sheet: Sheet, emission: Emission, start: number): number {
  const { type, anchor, scale } = emission;
  const { data, rolls, age, frame, blend } = sheet;
  const { directions, speeds, travels, sizes, tints, alphas } = type;
  const seed = seedOf(emission.step, emission.nth) | 0;
  const count = findLiving(sheet, emission, seed, start);
  const aimX = emission.direction === undefined ? type.aim[0] : +cos(emission.direction);
  const aimY = emission.direction === undefined ? type.aim[1] : +sin(emission.direction);
  const pullX = type.gravity[0] * scale;
  const pullY = type.gravity[1] * scale;
  const baseX = emission.x + (anchor?.x ?? 0) - sheet.originX + (pullX * age * age) / 2;
  const baseY = emission.y + (anchor?.y ?? 0) - sheet.originY + (pullY * age * age) / 2;
  const driftX = pullX * (age - 0.5);
  const driftY = pullY * (age - 0.5);
  const lifeFrom = +type.life.from;
  const lifeStep = type.life.width * TEN_BITS;
  const speedFrom = type.speed.from * scale;
  const speedStep = type.speed.width * scale * TEN_BITS;
  const sizeFrom = type.size.from * scale * sheet.scalePerSize;
  const sizeStep = type.size.width * scale * sheet.scalePerSize * TEN_BITS;
  const alphaFrom = +type.alpha.from;
  const alphaStep = type.alpha.width * TEN_BITS;
  const angle = type.angle.from % 360;
  let at = (sheet.first * FLOATS_PER_DRAW) | 0;
  let lastLife = -1;
  let travel = 0;
  let pace = 0;
  let sizeNow = 0;
  let alphaNow = 0;
  let tint = 0;
  for (let n = 0; n < count; n++) {
    const bits = rolls[n];
    const life = lifeFrom + lifeStep * (bits & 1023);
    // Those of one life are at one place on the curves.
    if (life !== lastLife) {
      const place = (age * CURVE_STEPS) / life;
      const stop = place | 0;
      lastLife = life;
      travel = life * (travels[stop] + (travels[stop + 1] - travels[stop]) * (place - stop));
      pace = speeds[stop];
      sizeNow = sizes[stop];
      alphaNow = alphas[stop];
      tint = tints[stop];
    }
    const more = Math.imul(bits, 0x9e3779b1);
    const way = ((bits >>> 10) & (DIRECTIONS - 1)) << 1;
    const speed = speedFrom + speedStep * (bits >>> 22);
    const speedX = speed * (directions[way] * aimX - directions[way + 1] * aimY);
    const speedY = -speed * (directions[way] * aimY + directions[way + 1] * aimX);
    const size = (sizeFrom + sizeStep * (more >>> 22)) * sizeNow;
    const alpha = (alphaFrom + alphaStep * ((more >>> 12) & 1023)) * alphaNow;
    data[at + Field.x] = baseX + speedX * travel;
    data[at + Field.y] = baseY + speedY * travel;
    data[at + Field.backX] = -(speedX * pace + driftX);
    data[at + Field.backY] = -(speedY * pace + driftY);
    data[at + Field.xScale] = size;
    data[at + Field.yScale] = size;
    data[at + Field.angle] = angle;
    data[at + Field.frame] = frame;
    data[at + Field.tint] = tint;
    data[at + Field.alpha] = Math.min(alpha, 1);
    data[at + Field.blend] = blend;
    data[at + Field.detail] = 0;
    at += FLOATS_PER_DRAW;
  }
  vary(sheet, emission, seed, count);
  return count;
}
