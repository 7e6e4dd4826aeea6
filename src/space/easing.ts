import { cos, pow, sin } from '../base/maths.js';

type Curve = (t: number) => number;

function bounceOut(t: number): number {
  // Four parabolas; each after the first peaks at a quarter of the height before it.
  const x = t * 2.75;
  if (x < 1) return x * x;
  const [middle, height] = x < 2 ? [1.5, 1 / 4] : x < 2.5 ? [2.25, 1 / 16] : [2.625, 1 / 64];
  return (x - middle) * (x - middle) + 1 - height;
}

/** Makes `back` overshoot by a tenth. */
const OVERSHOOT = 1.70158;

const EASE_IN = {
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => pow(t, 4),
  quint: (t) => pow(t, 5),
  sine: (t) => 1 - cos(t * 90),
  expo: (t) => (t === 0 ? 0 : pow(2, 10 * t - 10)),
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t) => t * t * ((OVERSHOOT + 1) * t - OVERSHOOT),
  elastic: (t) => (t === 0 ? 0 : -pow(2, 10 * t - 10) * sin((10 * t - 10.75) * 120)),
  bounce: (t) => 1 - bounceOut(1 - t),
} satisfies Record<string, Curve>;

/** How a tween speeds up and slows down. */
export type Ease = 'linear' | `${keyof typeof EASE_IN}${'In' | 'Out' | 'InOut'}`;

export const EASINGS = Object.fromEntries([
  ['linear', (t) => t],
  ...Object.entries(EASE_IN).flatMap(([name, curve]): [string, Curve][] => [
    [`${name}In`, curve],
    [`${name}Out`, (t) => 1 - curve(1 - t)],
    [`${name}InOut`, (t) => (t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2)],
  ]),
] satisfies [string, Curve][]) as Record<Ease, Curve>;

export const EASES = Object.keys(EASINGS) as Ease[];
