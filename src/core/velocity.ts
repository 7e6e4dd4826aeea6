import { cos, direction, length, sin, wrapDegrees } from '../base/maths.js';
import * as Column from './columns.js';
import { polarAt, type RowOwner } from './rows.js';

// An instance's one velocity, readable and writable both as components and as speed and direction. Those two are
// worked out when asked for, because most motion never needs them: until then the speed is NaN.

export function speedOf({ page: { numbers, polar }, at }: RowOwner): number {
  const own = polarAt(at);
  if (Number.isNaN(polar[own + Column.speed])) {
    const [h, v] = [numbers[at + Column.hSpeed], numbers[at + Column.vSpeed]];
    polar[own + Column.speed] = length(h, v);
    if (polar[own + Column.speed] > 0) polar[own + Column.direction] = direction(h, v);
  }
  return polar[own + Column.speed];
}

export function directionOf(me: RowOwner): number {
  speedOf(me);
  return me.page.polar[polarAt(me.at) + Column.direction];
}

export function setVelocity({ page, at }: RowOwner, h: number, v: number, speed: number, degrees: number): void {
  page.numbers[at + Column.hSpeed] = h;
  page.numbers[at + Column.vSpeed] = v;
  page.polar[polarAt(at) + Column.speed] = speed + 0;
  page.polar[polarAt(at) + Column.direction] = degrees;
}

export function setComponents(me: RowOwner, h: number, v: number): void {
  const { page, at } = me;
  const { numbers } = page;
  if (h === numbers[at + Column.hSpeed] && v === numbers[at + Column.vSpeed]) return;
  // Coming to rest keeps the direction.
  if (h === 0 && v === 0) speedOf(me);
  numbers[at + Column.hSpeed] = h + 0;
  numbers[at + Column.vSpeed] = v + 0;
  page.polar[polarAt(at) + Column.speed] = Number.NaN;
}

export function setSpeed(me: RowOwner, speed: number): void {
  const old = speedOf(me);
  if (speed === old) return;
  const [h, v] = [me.page.numbers[me.at + Column.hSpeed], me.page.numbers[me.at + Column.vSpeed]];
  // Scaling keeps round components round: (3, −4) at twice the speed is (6, −8) to the last bit.
  if (old === 0) setPolar(me, speed, directionOf(me));
  else setVelocity(me, (h * speed) / old + 0, (v * speed) / old + 0, speed, directionOf(me));
}

export function setPolar(me: RowOwner, speed: number, degrees: number): void {
  setVelocity(me, speed * cos(degrees) + 0, 0 - speed * sin(degrees), speed, wrapDegrees(degrees));
}

/** Points it along a vector. A vector of no length gives no way to go, so it stops. */
export function aim(me: RowOwner, dx: number, dy: number, speed: number): void {
  const distance = length(dx, dy);
  if (distance === 0) setSpeed(me, 0);
  else setVelocity(me, (dx * speed) / distance + 0, (dy * speed) / distance + 0, speed, direction(dx, dy));
}
