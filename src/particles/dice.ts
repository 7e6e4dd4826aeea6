/** Turns ten random bits into a number from 0 to 1. */
export const TEN_BITS = 1 / 1023;

/** Scrambles 32 bits, so that neighbouring numbers give unrelated ones. */
export function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

export function seedOf(step: number, nth: number): number {
  return scramble(scramble(step + 1) + nth);
}
