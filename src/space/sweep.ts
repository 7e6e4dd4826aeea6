import { gapAlong, isBox, separation, TOUCH } from './convex.js';
import { overlaps, type Point, Shape } from './shapes.js';

export interface Wall extends Shape {
  /** It stops only what comes down on it from above. */
  readonly oneWay: boolean;
}

/** Where a move meets a wall. `x` and `y` are the wall's normal there. */
export interface Hit<T> extends Readonly<Point> {
  readonly wall: T;
  /** The part of the move that is free, from 0 to 1. */
  readonly time: number;
  /** Whether the body is to be put flush with the wall's box, which is more exact than moving by `time`. */
  readonly snaps: boolean;
  /** Met corner to corner. Such a wall yields to one met face on, or the joints of a floor would trip a body. */
  readonly corner?: boolean;
}

/** A move that would sink less deep than this into a curve or slope only grazes it. */
const SKIN = TOUCH / 2;
/** A move whose angle to a surface is below this, in radians, runs along it. */
export const PARALLEL = 1e-12;
const MAX_ADVANCES = 40;
/** In pairs of opposites. */
const SIDES = ['left', 'right', 'top', 'bottom'] as const;
type Side = (typeof SIDES)[number];
/** A move that only asks what the body touches. */
export const PROBE_PIXELS = 0.01;

/** Like the collision rule, this takes an overlap that holds no pixel's centre for touching. */
export function share(low: number, high: number, wallLow: number, wallHigh: number): boolean {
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

function boxHit<T extends Wall>(body: Shape, dx: number, dy: number, wall: T): Hit<T> | undefined {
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
  const [x, y] = across ? [-Math.sign(dx), 0] : [0, -Math.sign(dy)];
  return { wall, time, x, y, snaps: (across ? gapX : gapY) > 0, corner: enterX === enterY };
}

/**
 * Any two shapes, with the body shifted by (fromX, fromY). The gap between them is a convex function of time, so
 * Newton's method closes in on the first contact and never passes it.
 */
function convexHit<T extends Wall>(
  body: Shape,
  dx: number,
  dy: number,
  wall: T,
  fromX = 0,
  fromY = 0,
): Hit<T> | undefined {
  for (let time = 0, advances = 0; ; advances++) {
    const { x, y, gap } = separation(body, wall, fromX + dx * time, fromY + dy * time);
    const rate = -(dx * x + dy * y);
    if (!(rate > (Math.abs(dx) + Math.abs(dy)) * PARALLEL && gap - rate * (1 - time) < -SKIN)) return undefined;
    if (gap < -SKIN / 2 || advances > MAX_ADVANCES) {
      const isFace = x * y === 0;
      const ahead = x
        ? gapAhead(body.left, body.right, wall.left, wall.right, dx)
        : gapAhead(body.top, body.bottom, wall.top, wall.bottom, dy);
      time = Math.max(0, isFace && ahead < rate ? ahead / rate : time + gap / rate);
      return { wall, time, x, y, snaps: isFace && time > 0 };
    }
    time += (gap + SKIN) / rate;
  }
}

export function hitOf<T extends Wall>(body: Shape, dx: number, dy: number, wall: T): Hit<T> | undefined {
  const hit = (isBox(body) && isBox(wall) ? boxHit : convexHit)(body, dx, dy, wall);
  if (!hit || !wall.oneWay) return hit;
  const isAbove =
    wall.points || wall.round ? !overlaps(body, wall) : Math.round(body.bottom - TOUCH) <= Math.round(wall.top);
  return isAbove && hit.y < 0 ? hit : undefined;
}

/**
 * For a box that is a little inside a flat wall of several boxes: the side on which it is, and where the wall's face
 * lies. Their joints must not stop it.
 */
function sunkenSide(body: Shape, walls: readonly Wall[]): [side: Side, face: Side, at: number] | undefined {
  const inside = walls.filter((wall) => !wall.oneWay && overlaps(body, wall));
  let [least, found]: [number, ReturnType<typeof sunkenSide>] = [Infinity, undefined];
  for (const [index, side] of SIDES.entries()) {
    const face = SIDES[index ^ 1];
    const at = inside[0]?.[face];
    const depth = Math.abs(body[side] - at);
    const isShallow = depth < least && at > body[SIDES[index & 2]] && at < body[SIDES[index | 1]];
    if (isShallow && inside.every((wall) => wall[face] === at)) [least, found] = [depth, [side, face, at]];
  }
  return found;
}

/** The first of the walls that a shape meets on a straight move. `isTurned`: it is only the box around a turned one. */
export function firstHit<T extends Wall>(
  body: Shape,
  dx: number,
  dy: number,
  walls: readonly T[],
  isTurned: boolean,
): Hit<T> | undefined {
  const allBoxes = isBox(body) && walls.every(isBox);
  const sunken =
    !isTurned &&
    isBox(body) &&
    walls.some((wall) => wall.top < body.bottom && overlaps(body, wall)) &&
    sunkenSide(body, walls);
  const trimmed = sunken ? Object.assign(new Shape(), body, { [sunken[0]]: sunken[2] }) : body;
  const distance = Math.abs(dx) + Math.abs(dy);
  let first: Hit<T> | undefined;
  for (const wall of walls) {
    const shape = sunken && wall[sunken[1]] === sunken[2] && isBox(wall) ? trimmed : body;
    const hit = hitOf(wall.oneWay ? body : shape, dx, dy, wall);
    // Beside slopes the rule of pixels is too coarse: the corners of boxes lie right on the slope.
    if (!hit || (!allBoxes && isBox(body) && isBox(wall) && !convexHit(shape, dx, dy, wall))) continue;
    if (first && !allBoxes && Math.abs(hit.time - first.time) * distance < SKIN / 2) {
      const aside = (dx * hit.y - dy * hit.x) * hit.time;
      const gaps = [gapAlong(body, wall, hit.y, -hit.x) + aside, gapAlong(body, wall, -hit.y, hit.x) - aside];
      if (Math.max(...gaps) > -TOUCH) continue;
      // Where two corners meet, either side could be the surface. A real one stays the same when the body slides.
      const along = Math.sign(dx * hit.y - dy * hit.x) * PROBE_PIXELS;
      const again = convexHit(body, hit.y * along, -hit.x * along, first.wall, dx * hit.time, dy * hit.time);
      if (along && (!again || again.x * first.x + again.y * first.y < 1 - PROBE_PIXELS)) first = hit;
    } else if (!first || hit.time < first.time || (hit.time === first.time && first.corner && !hit.corner)) {
      first = hit;
    }
  }
  return first;
}
