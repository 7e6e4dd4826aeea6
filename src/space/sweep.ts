import type { Box } from './shapes.js';

export interface Hit<T> {
  readonly wall: T;
  /** Whether it stopped the move across, or else the move up or down. */
  readonly across: boolean;
  /** The part of the move that is free, from 0 to 1. */
  readonly time: number;
  /** The distance to the wall on the axis that it stops. */
  readonly gap: number;
  /** Met corner to corner. Such a wall yields to one met face on, or the joints of a floor would trip a body. */
  readonly corner: boolean;
}

/** Like the collision rule, this takes an overlap that holds no pixel's centre for touching. */
function share(low: number, high: number, wallLow: number, wallHigh: number): boolean {
  if (Math.round(high) > Math.round(wallLow) && Math.round(low) < Math.round(wallHigh)) return true;
  // A body thinner than a pixel may hold no centre at all, and would slip through at edges and joints.
  const middle = (low + high) / 2;
  return high - low < 1 && middle >= wallLow && middle <= wallHigh;
}

/** The distance to a wall that lies ahead on one axis; `Infinity` if it does not. */
function gapAhead(low: number, high: number, wallLow: number, wallHigh: number, delta: number): number {
  const wallIsAfter = low + high < wallLow + wallHigh;
  if (delta === 0 || delta > 0 !== wallIsAfter) return Infinity;
  return Math.max(0, delta > 0 ? wallLow - high : low - wallHigh);
}

function timeToPass(low: number, high: number, wallLow: number, wallHigh: number, delta: number): number {
  return delta === 0 ? Infinity : delta > 0 ? (wallHigh - low) / delta : (wallLow - high) / delta;
}

function hitOf<T extends Box>(body: Box, dx: number, dy: number, wall: T): Hit<T> | undefined {
  const { left, top, right, bottom } = body;
  let sharesX = share(left, right, wall.left, wall.right);
  let sharesY = share(top, bottom, wall.top, wall.bottom);
  if (sharesX && sharesY) {
    // Already inside: the body may leave or slide, but go no deeper on its shortest way out.
    sharesX = Math.min(right - wall.left, wall.right - left) > Math.min(bottom - wall.top, wall.bottom - top);
    sharesY = !sharesX;
  }
  const gapX = gapAhead(left, right, wall.left, wall.right, dx);
  const gapY = gapAhead(top, bottom, wall.top, wall.bottom, dy);
  const enterX = sharesX ? -1 : gapX / Math.abs(dx);
  const enterY = sharesY ? -1 : gapY / Math.abs(dy);
  const time = Math.max(enterX, enterY);
  const passed = Math.min(
    timeToPass(left, right, wall.left, wall.right, dx),
    timeToPass(top, bottom, wall.top, wall.bottom, dy),
  );
  // A move so long that entering and passing round to the same time still hits.
  if (time >= 1 || time > passed) return undefined;
  const across = enterX > enterY;
  return { wall, across, time, gap: across ? gapX : gapY, corner: enterX === enterY };
}

/** The first of the walls that a box meets on a straight move. */
export function firstHit<T extends Box>(body: Box, dx: number, dy: number, walls: readonly T[]): Hit<T> | undefined {
  let first: Hit<T> | undefined;
  for (const wall of walls) {
    const hit = hitOf(body, dx, dy, wall);
    if (hit && (!first || hit.time < first.time || (hit.time === first.time && first.corner && !hit.corner)))
      first = hit;
  }
  return first;
}
