import { finite, notNegative } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { clamp, cos, length, sin } from '../base/maths.js';
import { type Corners, isConvex, radiusOf, separation, TOUCH } from './convex.js';

/** A place, in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** An upright rectangle by its edges. `right` and `bottom` are just outside it. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What an instance collides with: a box, a circle or a convex polygon, placed relative to its origin. */
export type Mask =
  | { readonly x?: number; readonly y?: number; readonly width: number; readonly height: number }
  | { readonly x?: number; readonly y?: number; readonly radius: number }
  | { readonly x?: number; readonly y?: number; readonly points: readonly (readonly [x: number, y: number])[] };

/** A box, with `round` the circle inside that square, or with `points` a convex polygon that fits it. */
export class Shape implements Box {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  round = false;
  points: Corners | null = null;

  set(left: number, top: number, right: number, bottom: number, round = false, points: Corners | null = null): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.round = round;
    this.points = points;
    return this;
  }

  /** A turned box becomes the upright box around it; a stretched circle takes the larger scale. */
  place(mask: Mask, x: number, y: number, xScale: number, yScale: number, angle: number): this {
    if ('points' in mask) {
      const [c, s] = [cos(angle), sin(angle)];
      const scaled = mask.points.map(([a, b]) => [(a + (mask.x ?? 0)) * xScale, (b + (mask.y ?? 0)) * yScale]);
      const [xs, ys] = [scaled.map(([a, b]) => a * c + b * s), scaled.map(([a, b]) => b * c - a * s)];
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      const points = xs.map((each, index) => [each - left, ys[index] - top] as const);
      return this.set(x + left, y + top, x + Math.max(...xs), y + Math.max(...ys), false, points);
    }
    const round = 'radius' in mask;
    const width = round ? 0 : mask.width * xScale;
    const height = round ? 0 : mask.height * yScale;
    const left = (mask.x ?? 0) * xScale;
    const top = (mask.y ?? 0) * yScale;
    if (!round && angle === 0) {
      const right = left + width;
      const bottom = top + height;
      return this.set(
        x + Math.min(left, right),
        y + Math.min(top, bottom),
        x + Math.max(left, right),
        y + Math.max(top, bottom),
      );
    }
    const c = angle === 0 ? 1 : cos(angle);
    const s = angle === 0 ? 0 : sin(angle);
    const middleX = x + (left + width / 2) * c + (top + height / 2) * s;
    const middleY = y - (left + width / 2) * s + (top + height / 2) * c;
    const radius = round ? mask.radius * Math.max(Math.abs(xScale), Math.abs(yScale)) : 0;
    const reachX = radius + (Math.abs(width * c) + Math.abs(height * s)) / 2;
    const reachY = radius + (Math.abs(width * s) + Math.abs(height * c)) / 2;
    return this.set(middleX - reachX, middleY - reachY, middleX + reachX, middleY + reachY, round);
  }
}

/** Returns a frozen copy, so that no instance changes another's mask, and none changes unchecked. */
export function checkMask(mask: Mask, owner: string): Mask {
  const refuse = (problem: string): never => {
    throw new TickstageError(`The mask of ${owner} must be ${problem}.`);
  };
  if (typeof mask !== 'object' || !('radius' in mask || 'width' in mask || 'points' in mask)) {
    refuse('{ x, y, width, height }, { x, y, radius } or { points }');
  }
  for (const offset of [mask.x ?? 0, mask.y ?? 0]) finite(offset, `The place of the mask of ${owner}`);
  if ('points' in mask) {
    const points = (Array.isArray(mask.points) ? mask.points : []).map((point) =>
      Object.freeze([0, 1].map((axis) => finite(point?.[axis], `Each [x, y] of the mask of ${owner}`))),
    ) as unknown as Corners;
    if (!isConvex(points))
      refuse('convex, with three or more points in order around it. Split a concave shape in parts');
    return Object.freeze({ ...mask, points: Object.freeze(points) });
  }
  const sizes = 'radius' in mask ? [mask.radius] : [mask.width, mask.height];
  for (const size of sizes) notNegative(size, `The size of the mask of ${owner}`);
  return Object.freeze({ ...mask });
}

function distanceFromMiddle(circle: Box, other: Shape): number {
  const x = (circle.left + circle.right) / 2;
  const y = (circle.top + circle.bottom) / 2;
  if (!other.round) return length(x - clamp(x, other.left, other.right), y - clamp(y, other.top, other.bottom));
  return length(x - (other.left + other.right) / 2, y - (other.top + other.bottom) / 2) - radiusOf(other);
}

/** Two boxes must share a pixel's centre; circles and polygons are exact. */
export function overlaps(a: Shape, b: Shape): boolean {
  if (a.points || b.points) return separation(a, b).gap < -TOUCH;
  if (a.round) return distanceFromMiddle(a, b) < radiusOf(a) - TOUCH;
  if (b.round) return distanceFromMiddle(b, a) < radiusOf(b) - TOUCH;
  return (
    Math.round(Math.max(a.left, b.left)) < Math.round(Math.min(a.right, b.right)) &&
    Math.round(Math.max(a.top, b.top)) < Math.round(Math.min(a.bottom, b.bottom))
  );
}

export function contains(shape: Shape, x: number, y: number): boolean {
  if (shape.round)
    return length(x - (shape.left + shape.right) / 2, y - (shape.top + shape.bottom) / 2) < radiusOf(shape);
  const inBox = x >= shape.left && x < shape.right && y >= shape.top && y < shape.bottom;
  return inBox && (!shape.points || separation(new Shape().set(x, y, x, y), shape).gap <= 0);
}
