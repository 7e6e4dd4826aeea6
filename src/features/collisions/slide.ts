import type { Target } from '../../api/instance.js';
import { Shape } from '../../space/shapes.js';
import { firstHit } from '../../space/sweep.js';
import type { Collider } from './bodies.js';
import type { Queries } from './queries.js';

export interface Blocked {
  x: boolean;
  y: boolean;
  readonly others: Collider[];
}

/**
 * Where the origin is when the mask's edge meets the wall's, moving in the direction of `sign`. Rounding must err
 * outward: on a half pixel, the last bit decides whether the two collide.
 */
function flush(wallEdge: number, maskEdge: number, sign: number): number {
  const at = wallEdge - maskEdge;
  const inside = (at + maskEdge - wallEdge) * sign > 0;
  return inside ? at - sign * Number.EPSILON * Math.max(Math.abs(at), Math.abs(wallEdge)) : at;
}

/** Moves until something is in the way, then on along it. Circles block, and are blocked, as the box around them. */
export function moveAndCollide(
  queries: Queries,
  me: Collider,
  wholeX: number,
  wholeY: number,
  target: Target,
): Blocked {
  const blocked: Blocked = { x: false, y: false, others: [] };
  // The mask around the origin: a flush position taken from this is the same every time, to the last bit.
  const mask = me.shapeAt(0, 0, new Shape());
  const body = new Shape();
  const swept = new Shape();
  let [dx, dy] = [wholeX, wholeY];
  while (mask && (dx !== 0 || dy !== 0)) {
    body.set(me.x + mask.left, me.y + mask.top, me.x + mask.right, me.y + mask.bottom);
    swept.set(
      body.left + Math.min(dx, 0),
      body.top + Math.min(dy, 0),
      body.right + Math.max(dx, 0),
      body.bottom + Math.max(dy, 0),
    );
    const walls = queries.near(swept, target ?? null).filter((wall) => wall.me !== me);
    walls.sort((a, b) => (a.me?.id ?? 0) - (b.me?.id ?? 0));
    const hit = firstHit(body, dx, dy, walls);
    if (!hit) break;
    const { wall, time, gap } = hit;
    if (wall.me && !blocked.others.includes(wall.me)) blocked.others.push(wall.me);
    if (hit.across) {
      if (gap > 0) me.x = dx > 0 ? flush(wall.left, mask.right, 1) : flush(wall.right, mask.left, -1);
      me.y += dy * time;
      [blocked.x, dx, dy] = [true, 0, dy * (1 - time)];
    } else {
      if (gap > 0) me.y = dy > 0 ? flush(wall.top, mask.bottom, 1) : flush(wall.bottom, mask.top, -1);
      me.x += dx * time;
      [blocked.y, dx, dy] = [true, dx * (1 - time), 0];
    }
  }
  me.x += dx;
  me.y += dy;
  return blocked;
}
