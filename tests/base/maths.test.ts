import fc from 'fast-check';
import { maths } from 'tickstage';
import { expect, it } from 'vitest';
import { SEEDED } from '../support/games.js';

const MANY = { ...SEEDED, numRuns: 2000 };
const within = (most: number) => fc.integer().map((n) => (n / 2 ** 31) * most);

it('sin and cos agree with Math', () => {
  fc.assert(
    fc.property(fc.oneof(within(360), within(1e9)), (degrees) => {
      const radians = ((degrees % 360) * Math.PI) / 180;
      expect(maths.sin(degrees)).toBeCloseTo(Math.sin(radians), 14);
      expect(maths.cos(degrees)).toBeCloseTo(Math.cos(radians), 14);
    }),
    MANY,
  );
});

it('direction and length agree with Math', () => {
  fc.assert(
    fc.property(within(1000), within(1000), (dx, dy) => {
      const [ours, theirs] = [maths.direction(dx, dy), (Math.atan2(-dy, dx) * 180) / Math.PI];
      expect(ours >= 0 && ours < 360).toBe(true);
      expect(((ours - theirs + 540) % 360) - 180).toBeCloseTo(0, 12);
      expect(maths.length(dx, dy)).toBeCloseTo(Math.hypot(dx, dy), 11);
    }),
    MANY,
  );
});

it('pow agrees with Math', () => {
  fc.assert(
    fc.property(
      fc.double({ min: 1e-6, max: 1e6, noNaN: true }),
      fc.oneof(within(20), fc.integer({ min: -20, max: 20 })),
      (base, exponent) => {
        expect(maths.pow(base, exponent) / Math.pow(base, exponent)).toBeCloseTo(1, 12);
      },
    ),
    MANY,
  );
});

it('pow agrees with Math at the edges', () => {
  for (const base of [0, 1, -1, -2, 4, Infinity, Number.NaN]) {
    for (const exponent of [0, 3, -3, 0.5, -0.5, 1e300, Number.NaN]) {
      expect(maths.pow(base, exponent), `${base} to the ${exponent}`).toBe(Math.pow(base, exponent));
    }
  }
});

it('right angles are exact', () => {
  expect([0, 90, 180, 270, -90].map(maths.sin)).toEqual([0, 1, 0, -1, -1]);
  expect([0, 90, 180, 270, -90].map(maths.cos)).toEqual([1, 0, -1, 0, 0]);
  expect([maths.direction(0, 0), maths.direction(1, -1), maths.direction(-1, 0), maths.direction(0, 1)]).toEqual([
    0, 45, 180, 270,
  ]);
  expect([maths.clamp(5, 0, 3), maths.lerp(0.1, 0.3, 1), maths.lerp(2, 4, 0.25)]).toEqual([3, 0.3, 2.5]);
});
