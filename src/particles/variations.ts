import { cos, direction, sin } from '../base/maths.js';
import { FLOATS_PER_DRAW } from '../draw/draw-list.js';
import * as Field from '../draw/fields.js';
import { multiplyColours } from './curves.js';
import { scramble, TEN_BITS } from './dice.js';
import type { Emission } from './emission-log.js';
import { DIRECTIONS, fan, type Span } from './particle-type.js';
import type { Sheet } from './sheet.js';

/** Changes the `count` particles that were just written. Each pass runs only for those who need it. */
type Variation = (sheet: Sheet, emission: Emission, seed: number, count: number) => void;

const WHITE = 0xffffff;
/** Each pass has random numbers of its own. */
const Salt = { area: 0x1234567, rise: 0x2345678, turn: 0x3456789, frame: 0x456789a, colour: 0x56789ab } as const;

let circle: Float64Array | undefined;

function within({ from, width }: Span, bits: number): number {
  return from + width * (bits & 1023) * TEN_BITS;
}

const scatter: Variation = ({ data, first, indices }, { type, scale, direction: turn = 0 }, seed, count) => {
  const { radius, outward, areaWidth, areaHeight } = type;
  circle ??= fan(360);
  const around = outward ? type.directions : circle;
  const turnX = cos(turn) * scale;
  const turnY = sin(turn) * scale;
  const inner = radius ? radius.from * radius.from : 0;
  const outer = radius ? (radius.from + radius.width) * (radius.from + radius.width) : 0;
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    const bits = scramble((seed + indices[n]) ^ Salt.area);
    let x = ((bits >>> 16) / 65535 - 0.5) * areaWidth;
    let y = ((bits & 65535) / 65535 - 0.5) * areaHeight;
    if (radius) {
      // By the square, so that they are as dense at the rim as in the middle.
      const distance = Math.sqrt(inner + ((outer - inner) * (bits >>> 16)) / 65535);
      const side = ((outward ? scramble((seed + indices[n]) | 0) >>> 10 : bits) & (DIRECTIONS - 1)) * 2;
      x = around[side] * distance;
      y = around[side + 1] * distance;
    }
    data[at + Field.x] += x * turnX - y * turnY;
    data[at + Field.y] -= x * turnY + y * turnX;
  }
};

const trail: Variation = ({ data, first, indices }, { trailX, trailY, count: all }, _, count) => {
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    data[at + Field.x] += (trailX * (all - 1 - indices[n])) / all;
    data[at + Field.y] += (trailY * (all - 1 - indices[n])) / all;
  }
};

const lift: Variation = ({ data, first, indices, heights, age }, { type, scale, z, anchor }, seed, count) => {
  const base = z + (anchor?.z ?? 0);
  const fall = type.fall * scale;
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    const rise = within(type.rise, scramble((seed + indices[n]) ^ Salt.rise)) * scale;
    heights[n] = Math.max(0, base + (rise - (fall * age) / 2) * age);
    data[at + Field.y] -= heights[n];
    data[at + Field.backY] += heights[n] - Math.max(0, base + (rise - (fall * (age - 1)) / 2) * (age - 1));
  }
};

const turn: Variation = ({ data, first, indices, age }, { type }, seed, count) => {
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    const bits = scramble((seed + indices[n]) ^ Salt.turn);
    const angle = type.followsMotion
      ? direction(-data[at + Field.backX], -data[at + Field.backY])
      : within(type.angle, bits);
    data[at + Field.angle] = (angle + within(type.spin, bits >>> 22) * age) % 360;
  }
};

const animate: Variation = ({ data, first, indices, age, frameCount, frameRate }, { type }, seed, count) => {
  const { frames = 'once' } = type.definition;
  const played = frames === 'loop' ? age * frameRate : 0;
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    const own = (seed + indices[n]) | 0;
    const part =
      frames === 'once' ? age / within(type.life, scramble(own)) : (scramble(own ^ Salt.frame) >>> 16) / 65536;
    data[at + Field.frame] += Math.floor(part * frameCount + played) % frameCount;
  }
};

const tint: Variation = ({ data, first, indices }, { type: { colours }, color }, seed, count) => {
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    const own = color ?? colours[((scramble((seed + indices[n]) ^ Salt.colour) >>> 20) * colours.length) >>> 12];
    data[at + Field.tint] = multiplyColours(own, data[at + Field.tint] | 0);
  }
};

/** One that is new or paused has no motion of its own to glide by, and one that is attached has its anchor's too. */
const glide: Variation = ({ data, first, moves, age }, { anchor }, _, count) => {
  const own = moves && age > 0 ? 1 : 0;
  // One that is gone or inactive keeps its last previous position for ever.
  const isCarried = anchor?.active;
  const backX = isCarried ? anchor.xPrevious - anchor.x : 0;
  const backY = isCarried ? anchor.yPrevious - anchor.y : 0;
  for (let n = 0, at = first * FLOATS_PER_DRAW; n < count; n++, at += FLOATS_PER_DRAW) {
    data[at + Field.backX] = data[at + Field.backX] * own + backX;
    data[at + Field.backY] = data[at + Field.backY] * own + backY;
  }
};

export const vary: Variation = (sheet, emission, seed, count) => {
  const { type, anchor } = emission;
  const { rise, spin, colours } = type;
  if (type.radius || type.areaWidth || type.areaHeight) scatter(sheet, emission, seed, count);
  if (emission.trailX || emission.trailY) trail(sheet, emission, seed, count);
  const isLifted = Boolean(rise.from || rise.width || emission.z || anchor?.z);
  if (isLifted) lift(sheet, emission, seed, count);
  else if (sheet.isLifted) sheet.heights.fill(0);
  sheet.isLifted = isLifted;
  if (type.followsMotion || type.angle.width || spin.from || spin.width) turn(sheet, emission, seed, count);
  if (sheet.frameCount > 1) animate(sheet, emission, seed, count);
  if (emission.color !== undefined || colours.length > 1 || colours[0] !== WHITE) tint(sheet, emission, seed, count);
  if (anchor || !sheet.moves || sheet.age === 0) glide(sheet, emission, seed, count);
};
