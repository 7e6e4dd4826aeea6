import { finite, notNegative } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { clamp, cos, length, sin } from '../base/maths.js';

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

/** What an instance collides with: a box or a circle, placed relative to its origin. */
export type Mask =
  | { readonly x?: number; readonly y?: number; readonly width: number; readonly height: number }
  | { readonly x?: number; readonly y?: number; readonly radius: number };

/** A box, or with `round` the circle inside that square. */
export class Shape implements Box {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  round = false;

  set(left: number, top: number, right: number, bottom: number, round = false): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.round = round;
    return this;
  }

  /** A turned box becomes the upright box around it; a stretched circle takes the larger scale. */
  place(mask: Mask, x: number, y: number, xScale: number, yScale: number, angle: number): this {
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
  if (typeof mask !== 'object' || !('radius' in mask || 'width' in mask)) {
    throw new TickstageError(`The mask of ${owner} must be { x, y, width, height } or { x, y, radius }.`);
  }
  const sizes = 'radius' in mask ? [mask.radius] : [mask.width, mask.height];
  for (const size of sizes) notNegative(size, `The size of the mask of ${owner}`);
  for (const offset of [mask.x ?? 0, mask.y ?? 0]) finite(offset, `The place of the mask of ${owner}`);
  return Object.freeze({ ...mask });
}

function distanceFromMiddle(circle: Box, other: Shape): number {
  const x = (circle.left + circle.right) / 2;
  const y = (circle.top + circle.bottom) / 2;
  if (!other.round) return length(x - clamp(x, other.left, other.right), y - clamp(y, other.top, other.bottom));
  return length(x - (other.left + other.right) / 2, y - (other.top + other.bottom) / 2) - radiusOf(other);
}

function radiusOf(circle: Box): number {
  return (circle.right - circle.left) / 2;
}

/** Two boxes must share a pixel's centre; circles are exact. */
export function overlaps(a: Shape, b: Shape): boolean {
  if (a.round) return distanceFromMiddle(a, b) < radiusOf(a);
  if (b.round) return distanceFromMiddle(b, a) < radiusOf(b);
  return (
    Math.round(Math.max(a.left, b.left)) < Math.round(Math.min(a.right, b.right)) &&
    Math.round(Math.max(a.top, b.top)) < Math.round(Math.min(a.bottom, b.bottom))
  );
}

export function contains(shape: Shape, x: number, y: number): boolean {
  if (!shape.round) return x >= shape.left && x < shape.right && y >= shape.top && y < shape.bottom;
  return length(x - (shape.left + shape.right) / 2, y - (shape.top + shape.bottom) / 2) < radiusOf(shape);
}

/** How far along the line from (x, y) to (x + dx, y + dy) it enters the shape, from 0 to 1; else `Infinity`. */
export function lineEntry(shape: Shape, x: number, y: number, dx: number, dy: number): number {
  if (contains(shape, x, y)) return 0;
  if (shape.round) {
    const awayX = x - (shape.left + shape.right) / 2;
    const awayY = y - (shape.top + shape.bottom) / 2;
    const squared = dx * dx + dy * dy;
    const along = awayX * dx + awayY * dy;
    const radius = radiusOf(shape);
    const discriminant = along * along - squared * (awayX * awayX + awayY * awayY - radius * radius);
    const entry = (-along - Math.sqrt(discriminant)) / squared;
    return discriminant > 0 && entry >= 0 && entry <= 1 ? entry : Infinity;
  }
  const [enterX, leaveX] = crossing(x, dx, shape.left, shape.right);
  const [enterY, leaveY] = crossing(y, dy, shape.top, shape.bottom);
  const entry = Math.max(enterX, enterY, 0);
  return entry <= 1 && entry < Math.min(leaveX, leaveY) ? entry : Infinity;
}

function crossing(start: number, delta: number, low: number, high: number): [enter: number, leave: number] {
  if (delta === 0) return start >= low && start < high ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const [first, second] = [(low - start) / delta, (high - start) / delta];
  return delta > 0 ? [first, second] : [second, first];
}
