import { colour, finite } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { Curve } from './types.js';

/** A curve is a table with one more entry than this, so that its ends are exact. */
export const CURVE_STEPS = 256;

type Check = (value: number, what: string) => number;

function sample(
  curve: Curve,
  what: string,
  check: Check,
  mix: (a: number, b: number, part: number) => number,
): number[] {
  const ages = Array.from({ length: CURVE_STEPS + 1 }, (_, index) => index / CURVE_STEPS);
  if (typeof curve === 'function') return ages.map((age) => check(curve(age), `${what} at ${age}`));
  if (!Array.isArray(curve) || curve.length === 0)
    throw new TickstageError(`${what} must be a function, or a list of stops such as [1, 0].`);
  const stops = Array.from(curve, (stop) => check(stop, `A stop of t${what.slice(1)}`));
  return ages.map((age) => {
    const at = age * (stops.length - 1);
    return mix(stops[Math.floor(at)], stops[Math.ceil(at)], at % 1);
  });
}

function mixNumbers(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}

function mixColours(from: number, to: number, part: number): number {
  const channel = (shift: number): number =>
    Math.round(mixNumbers((from >> shift) & 255, (to >> shift) & 255, part)) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function numberTable(curve: Curve, what: string): Float64Array {
  return Float64Array.from(sample(curve, what, finite, mixNumbers));
}

export function colourTable(curve: Curve, what: string): Int32Array {
  return Int32Array.from(sample(curve, what, colour, mixColours));
}

/** The area under a table up to each entry, where its whole width is 1. */
export function integral(table: Float64Array): Float64Array {
  const sums = new Float64Array(table.length);
  for (let i = 1; i < table.length; i++) sums[i] = sums[i - 1] + (table[i - 1] + table[i]) / 2 / CURVE_STEPS;
  return sums;
}

export function multiplyColours(a: number, b: number): number {
  return (
    ((((a >> 16) * ((b >> 16) + 1)) >> 8) << 16) |
    (((((a >> 8) & 255) * (((b >> 8) & 255) + 1)) >> 8) << 8) |
    (((a & 255) * ((b & 255) + 1)) >> 8)
  );
}
