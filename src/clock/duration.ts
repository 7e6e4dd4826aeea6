import { notNegative, oneOf } from '../base/checks.js';

/** What a period is counted in. */
export type TimeUnits = 'steps' | 'seconds';
export const TIME_UNITS: readonly TimeUnits[] = ['steps', 'seconds'];

/**
 * Durations are whole numbers of microticks, so that no rounding builds up. With a million to the step, a
 * microsecond is `stepsPerSecond` microticks.
 */
export const MICROTICKS_PER_STEP = 1_000_000;

/** Over a hundred thousand years. Anything longer is cut to this, so that steps left are always a whole number. */
const MAX_STEPS = 0x1_0000_0000_0000;

export function toMicroticks(period: number, units: TimeUnits, stepsPerSecond: number): number {
  notNegative(period, 'A period');
  if (oneOf(units, TIME_UNITS, 'The units of a period') === 'steps') {
    return Math.min(Math.max(1, Math.floor(period)), MAX_STEPS) * MICROTICKS_PER_STEP;
  }
  const microticks = Math.min(Math.round(period * 1e6) * stepsPerSecond, MAX_STEPS * MICROTICKS_PER_STEP);
  // 1/60 s is no whole number of microseconds, yet means exactly one step at 60 steps a second.
  const wholeSteps = Math.round(microticks / MICROTICKS_PER_STEP) * MICROTICKS_PER_STEP;
  return Math.abs(microticks - wholeSteps) * 2 <= stepsPerSecond ? wholeSteps : microticks;
}

/** How many steps pass until this many microticks have: at least one. */
export function stepsCovering(microticks: number): number {
  return Math.max(1, Math.ceil(microticks / MICROTICKS_PER_STEP));
}
