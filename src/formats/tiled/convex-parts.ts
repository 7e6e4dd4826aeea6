import type { Pair } from './geometry.js';

/** Twice the area, in square pixels, below which three points count as lying on a line. */
const FLAT = 1e-6;
/** Splitting takes cubic time, and each part costs every move that comes near. */
const MAX_CORNERS = 256;

function turn([ax, ay]: Pair, [bx, by]: Pair, [cx, cy]: Pair): number {
  const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  return Math.abs(area) < FLAT ? 0 : area;
}

function cornerAt(ring: readonly Pair[], index: number): [Pair, Pair, Pair] {
  return [ring.at(index - 1) as Pair, ring[index], ring[(index + 1) % ring.length]];
}

/** Without repeated points and those on a straight side. */
function simplified(points: readonly Pair[]): Pair[] {
  const ring = [...points];
  const findFlat = (): number => ring.findIndex((_, index) => turn(...cornerAt(ring, index)) === 0);
  for (let flat = findFlat(); flat >= 0; flat = findFlat()) ring.splice(flat, 1);
  return ring;
}

function isConvex(ring: readonly Pair[]): boolean {
  return ring.every((from, index) => ring.every((point) => turn(from, ring[(index + 1) % ring.length], point) >= 0));
}

function crossesItself(ring: readonly Pair[]): boolean {
  const sides = ring.map((from, index) => [from, ring[(index + 1) % ring.length]]);
  const straddles = ([a, b]: Pair[], [c, d]: Pair[]): boolean => turn(a, b, c) * turn(a, b, d) < 0;
  return sides.some((one) => sides.some((other) => straddles(one, other) && straddles(other, one)));
}

/** Whether the triangle at a corner lies inside the polygon. */
function isEar(ring: readonly Pair[], index: number): boolean {
  const ear = cornerAt(ring, index);
  const [a, b, c] = ear;
  const holds = (point: Pair): boolean => turn(a, b, point) >= 0 && turn(b, c, point) >= 0 && turn(c, a, point) >= 0;
  return turn(a, b, c) > 0 && !ring.some((point) => !ear.includes(point) && holds(point));
}

/** Convex polygons that together make up a polygon, by clipping ears. Undefined if it has no clear inside. */
export function convexParts(points: readonly Pair[]): Pair[][] | undefined {
  if (points.length > MAX_CORNERS) return undefined;
  let ring = simplified(points);
  if (ring.length < 3 || crossesItself(ring)) return undefined;
  const area = ring.reduce((sum, point, index) => sum + turn(ring[0], point, ring[(index + 1) % ring.length]), 0);
  if (area < 0) ring.reverse();
  const parts: Pair[][] = [];
  while (!isConvex(ring)) {
    const rest = ring;
    const ear = rest.findIndex((_, index) => isEar(rest, index));
    if (ear < 0) return undefined;
    parts.push(cornerAt(rest, ear));
    ring = simplified(rest.toSpliced(ear, 1));
  }
  return ring.length > 0 ? [...parts, ring] : parts;
}
