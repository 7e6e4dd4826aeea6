import { cos, direction as directionOf, sin } from '../base/maths.js';
import { CURVE_STEPS, multiplyColours } from './curves.js';
import type { Emission } from './emission-log.js';
import { DIRECTIONS, fan } from './particle-type.js';

/** Few enough that the columns stay in the processor's nearest caches until they are drawn. */
export const CHUNK = 512;
const WHITE = 0xffffff;
/** Turns ten random bits into a number from 0 to 1. */
const TEN_BITS = 1 / 1023;

/** Particles as they are now, in the columns of a sprite batch. */
export class Chunk {
  count = 0;
  readonly x = new Float64Array(CHUNK);
  readonly y = new Float64Array(CHUNK);
  readonly z = new Float64Array(CHUNK);
  readonly hSpeed = new Float64Array(CHUNK);
  readonly vSpeed = new Float64Array(CHUNK);
  readonly imageIndex = new Float64Array(CHUNK);
  readonly xScale = new Float64Array(CHUNK);
  readonly angle = new Float64Array(CHUNK);
  readonly tint = new Float64Array(CHUNK);
  readonly alpha = new Float64Array(CHUNK);
}

/** What an emission's particles share in one picture. */
export interface Moment {
  age: number;
  /** Whether its clock has moved in this step. */
  moves: boolean;
  /** Of its sprite: how many frames, and how many pass in a step. */
  frameCount: number;
  frameRate: number;
}

/** Scrambles 32 bits, so that neighbouring numbers give unrelated ones. */
export function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

export function seedOf(step: number, nth: number): number {
  return scramble(scramble(step + 1) + nth);
}

let circle: Float64Array | undefined;

/** Adds those of an emission's particles from `start` to before `end` that still live. They must fit. */
export function evaluate(chunk: Chunk, emission: Emission, start: number, end: number, moment: Moment): void {
  const { type, anchor, scale, count, trailX, trailY, color } = emission;
  const { age, moves, frameCount, frameRate } = moment;
  const { directions, speeds, travels, sizes, tints, alphas, colours, radius, outward, followsMotion } = type;
  const { x, y, z, hSpeed, vSpeed, imageIndex, xScale, angle, tint, alpha } = chunk;
  circle ??= fan(360);
  const around = outward ? directions : circle;
  const seed = seedOf(emission.step, emission.nth);
  const heading = emission.direction ?? type.direction;
  const [aimX, aimY] = [cos(heading), sin(heading)];
  const [turnX, turnY] = [cos(emission.direction ?? 0) * scale, sin(emission.direction ?? 0) * scale];
  const [pullX, pullY] = [type.gravity[0] * scale, type.gravity[1] * scale];
  const fall = type.fall * scale;
  const baseX = emission.x + (anchor?.x ?? 0) + (pullX * age * age) / 2;
  const baseY = emission.y + (anchor?.y ?? 0) + (pullY * age * age) / 2;
  const baseZ = emission.z + (anchor?.z ?? 0);
  const carryX = anchor ? anchor.x - anchor.xPrevious : 0;
  const carryY = anchor ? anchor.y - anchor.yPrevious : 0;
  const glide = moves && age > 0 ? 1 : 0;
  const [driftX, driftY] = [pullX * (age - 0.5), pullY * (age - 0.5)];
  const [lifeFrom, lifeStep] = [type.life.from, type.life.width * TEN_BITS];
  const [speedFrom, speedStep] = [type.speed.from * scale, type.speed.width * scale * TEN_BITS];
  const [sizeFrom, sizeStep] = [type.size.from * scale, type.size.width * scale * TEN_BITS];
  const [alphaFrom, alphaStep] = [type.alpha.from, type.alpha.width * TEN_BITS];
  const { areaWidth, areaHeight } = type;
  const hasArea = radius !== undefined || areaWidth + areaHeight > 0;
  const hasTrail = trailX !== 0 || trailY !== 0;
  const hasHeight = type.rise.from !== 0 || type.rise.width !== 0 || fall !== 0;
  const turns = type.angle.width !== 0 || type.spin.from !== 0 || type.spin.width !== 0;
  const plainAngle = type.angle.from;
  const hasColour = color !== undefined || colours.length > 1 || colours[0] !== WHITE;
  const { frames = 'once' } = type.definition;
  let next = chunk.count;
  for (let i = start; i < end; i++) {
    const first = scramble((seed + Math.imul(i, 0x9e3779b9)) | 0);
    const life = lifeFrom + lifeStep * (first & 1023);
    if (age >= life) continue;
    const second = scramble(first ^ 0x5bd1e995);
    const place = (age * CURVE_STEPS) / life;
    const stop = place | 0;
    const way = ((first >>> 10) & (DIRECTIONS - 1)) * 2;
    const speed = speedFrom + speedStep * (first >>> 22);
    const alongX = directions[way] * aimX - directions[way + 1] * aimY;
    const alongY = -(directions[way] * aimY + directions[way + 1] * aimX);
    const travel = speed * life * (travels[stop] + (travels[stop + 1] - travels[stop]) * (place - stop));
    let atX = baseX + alongX * travel;
    let atY = baseY + alongY * travel;
    if (hasArea) {
      const third = scramble(second);
      let acrossX = (((third >>> 16) + 0.5) / 65536 - 0.5) * areaWidth;
      let acrossY = (((third & 65535) + 0.5) / 65536 - 0.5) * areaHeight;
      if (radius) {
        // By the square, so that they are as dense at the rim as in the middle.
        const inner = radius.from * radius.from;
        const outer = (radius.from + radius.width) * (radius.from + radius.width);
        const distance = Math.sqrt(inner + ((outer - inner) * (third >>> 16)) / 65535);
        const side = outward ? way : (third & (DIRECTIONS - 1)) * 2;
        acrossX = around[side] * distance;
        acrossY = around[side + 1] * distance;
      }
      atX += acrossX * turnX - acrossY * turnY;
      atY -= acrossX * turnY + acrossY * turnX;
    }
    if (hasTrail) {
      atX += (trailX * (count - 1 - i)) / count;
      atY += (trailY * (count - 1 - i)) / count;
    }
    const pace = speed * speeds[stop];
    const moveX = alongX * pace + driftX;
    let moveY = alongY * pace + driftY;
    let height = baseZ;
    if (hasHeight) {
      const rise = (type.rise.from + type.rise.width * (scramble(second + 1) & 1023) * TEN_BITS) * scale;
      height = Math.max(0, baseZ + (rise - (fall * age) / 2) * age);
      moveY -= height - Math.max(0, baseZ + (rise - (fall * (age - 1)) / 2) * (age - 1));
    }
    let facing = followsMotion ? directionOf(moveX, moveY) : plainAngle;
    if (turns) {
      const bits = scramble(second + 2);
      const spin = type.spin.from + type.spin.width * (bits >>> 22) * TEN_BITS;
      facing = (facing + type.angle.width * (bits & 1023) * TEN_BITS + spin * age) % 360;
    }
    if (frameCount > 1) {
      const own = ((scramble(second + 3) >>> 16) * frameCount) / 65536;
      imageIndex[next] =
        frames === 'once' ? (age * frameCount) / life : frames === 'loop' ? own + age * frameRate : own;
    }
    x[next] = atX;
    y[next] = atY;
    z[next] = height;
    hSpeed[next] = carryX + moveX * glide;
    vSpeed[next] = carryY + moveY * glide;
    xScale[next] = (sizeFrom + sizeStep * (second & 1023)) * sizes[stop];
    angle[next] = facing;
    alpha[next] = (alphaFrom + alphaStep * ((second >>> 10) & 1023)) * alphas[stop];
    tint[next] = hasColour
      ? multiplyColours(color ?? colours[((second >>> 20) * colours.length) >>> 12], tints[stop])
      : tints[stop];
    next++;
  }
  chunk.count = next;
}
