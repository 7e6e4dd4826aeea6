import { length } from '../base/maths.js';

/** Curved and slanted shapes that overlap by less than this many pixels only touch. It absorbs rounding. */
export const TOUCH = 2e-7;

export type Corners = readonly (readonly [x: number, y: number])[];

/** A box, the circle inside it, or a convex polygon that fits it. */
export interface Convex {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly round: boolean;
  /** From the box's top left corner, so that moving the polygon leaves them as they are. */
  readonly points: Corners | null;
}

/** How far apart two shapes are along a unit vector that points at the first. Negative if they overlap. */
export interface Separation {
  readonly x: number;
  readonly y: number;
  readonly gap: number;
}

export function isBox(shape: Convex): boolean {
  return !shape.round && !shape.points;
}

export function radiusOf(shape: Convex): number {
  return shape.round ? (shape.right - shape.left) / 2 : 0;
}

/** How far a shape reaches along a unit vector. */
export function support(shape: Convex, x: number, y: number): number {
  const { left, top, right, bottom, points } = shape;
  if (shape.round) return ((left + right) * x + (top + bottom) * y) / 2 + radiusOf(shape);
  if (!points) return (x > 0 ? right : left) * x + (y > 0 ? bottom : top) * y;
  let most = -Infinity;
  for (const point of points) most = Math.max(most, point[0] * x + point[1] * y);
  return left * x + top * y + most;
}

export function gapAlong(a: Convex, b: Convex, x: number, y: number): number {
  return -support(a, -x, -y) - support(b, x, y);
}

/** The directions across a shape's sides, not of unit length. A box's are among them for any shape. */
export function axesOf({ points }: Convex): Corners {
  const across = (points ?? []).map(([x, y], index, all) => {
    const [nextX, nextY] = all[(index + 1) % all.length];
    return [nextY - y, x - nextX] as const;
  });
  return [[1, 0], [0, 1], ...across];
}

/** The widest gap between `a`, shifted by (dx, dy), and `b`. If they overlap, it is the shortest way out. */
export function separation(a: Convex, b: Convex, dx = 0, dy = 0): Separation {
  if ((a.round || b.round) && !a.points && !b.points) {
    // A circle is a point with a margin around it.
    const margin = radiusOf(a) + radiusOf(b);
    const x = Math.max(0, a.left + dx - b.right + margin) + Math.min(0, a.right + dx - b.left - margin);
    const y = Math.max(0, a.top + dy - b.bottom + margin) + Math.min(0, a.bottom + dy - b.top - margin);
    const distance = length(x, y);
    if (distance > 0) return { x: x / distance, y: y / distance, gap: distance - margin };
  }
  const axes = [...axesOf(a), ...axesOf(b).slice(2)];
  for (const [circle, polygon, sign] of [
    [a, b, 1],
    [b, a, -1],
  ] as const) {
    const x = circle.left + radiusOf(circle) + dx * sign - polygon.left;
    const y = circle.top + radiusOf(circle) + dy * sign - polygon.top;
    if (circle.round) for (const point of polygon.points ?? []) axes.push([x - point[0], y - point[1]]);
  }
  let widest = { x: 0, y: 0, gap: -Infinity };
  for (const axis of axes) {
    for (const sign of [-1, 1]) {
      const size = length(axis[0], axis[1]) * sign;
      const [x, y] = [axis[0] / size, axis[1] / size];
      // An axis of no length gives NaN, which never wins.
      const gap = gapAlong(a, b, x, y) + dx * x + dy * y;
      if (gap > widest.gap) widest = { x, y, gap };
    }
  }
  return widest;
}

/** Whether the corners go once around an area, and turn only one way. */
export function isConvex(points: Corners): boolean {
  const sides = points.flatMap(([x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return points.map((other) => (nextX - x) * (other[1] - y) - (nextY - y) * (other[0] - x));
  });
  return sides.some((side) => side > TOUCH) !== sides.some((side) => side < -TOUCH);
}
