import { gapAlong, type Separation, separation, TOUCH } from '../../space/convex.js';
import { overlaps, Shape } from '../../space/shapes.js';
import { hitOf } from '../../space/sweep.js';
import type { Collider, Solid } from './bodies.js';
import { byAge, type Queries } from './queries.js';
import { dot, downOf, putFlush, Slide, type Walker } from './slide.js';

/** A way out of a wall. */
export interface Exit extends Separation {
  readonly wall: Solid;
}

const MAX_PUSHES = 8;

export function shapeOf(me: Collider): Shape {
  return me.shapeAt(me.x, me.y, new Shape()) as Shape;
}

/** The shortest way out of a wall, unless that leads to another side than the one that `before` points at. */
export function exitOf(body: Shape, wall: Solid, before: Separation): Exit {
  const shortest = separation(body, wall);
  const { x, y } = dot(shortest, before.x, before.y) > 0.5 ? shortest : before;
  return { wall, x, y, gap: gapAlong(body, wall, x, y) };
}

/** Removes what rounding has left between a body and a flat side of a wall. */
export function tidyContact(me: Collider, { wall, x, y }: Omit<Exit, 'gap'>): void {
  if (x * y === 0 && Math.abs(gapAlong(shapeOf(me), wall, x, y)) < TOUCH)
    putFlush(me, me.shapeAt(0, 0, new Shape()) as Shape, wall, { x, y });
}

/** Pushes a body along its other walls until `findExit` asks for no more. Returns the exit that it cannot take. */
export function push(
  queries: Queries,
  me: Walker,
  passes: (other: Collider) => boolean,
  findExit: () => Exit | undefined,
): Exit | undefined {
  // Along a slanted wall, only a part of each push goes the way that it should.
  for (let pushes = 0, part = 1; ; pushes++) {
    const exit = findExit();
    if (!exit || exit.gap > -TOUCH / 2) return undefined;
    if (pushes === MAX_PUSHES || part < 0.01) return exit;
    const { x, y } = me;
    const distance = -exit.gap / part;
    new Slide(queries, me, me.kind.defaults.blockedBy ?? [], downOf(me), passes).move(
      exit.x * distance,
      exit.y * distance,
    );
    // The first push may have run free for a while, so only later ones tell that part.
    if (pushes > 0) part = dot(exit, me.x - x, me.y - y) / distance;
    tidyContact(me, exit);
  }
}

/**
 * Moves a body whose mask has changed out of its walls, on the side where its old mask, `before`, was. If there is no
 * room it stays, and this returns what is in the way.
 */
export function moveOut(queries: Queries, me: Walker, before: Shape): Exit | undefined {
  const { blockedBy = [] } = me.kind.defaults;
  const { x, y } = me;
  const now = shapeOf(me);
  const inTheWay = (body: Shape): Solid[] =>
    queries.near(body, blockedBy).filter((wall) => {
      if (wall.me === me || !overlaps(body, wall) || overlaps(before, wall)) return false;
      return !wall.oneWay || hitOf(before, 0, Math.max(0, body.bottom - before.bottom) + 1, wall);
    });
  const toOldX = (before.left + before.right - now.left - now.right) / 2;
  const toOldY = (before.top + before.bottom - now.top - now.bottom) / 2;
  const holdsOldMiddle = 2 * Math.abs(toOldX) <= now.right - now.left && 2 * Math.abs(toOldY) <= now.bottom - now.top;
  if (holdsOldMiddle && inTheWay(now).length === 0) return undefined;
  // Around the middle of the old mask, the new one cannot be beyond a wall, however thin.
  me.x += toOldX;
  me.y += toOldY;
  let exit: Exit | undefined;
  for (let pushes = 0; pushes <= MAX_PUSHES; pushes++) {
    const body = shapeOf(me);
    // The nearest comes first: the floor under the old mask, and not the side of the tile next to that.
    const [nearest] = inTheWay(body)
      .sort(byAge)
      .map((wall) => ({ wall, ...separation(before, wall) }))
      .sort((a, b) => a.gap - b.gap);
    if (!nearest) {
      const { stops } = new Slide(queries, me, blockedBy).move(x - me.x, y - me.y);
      if (stops.every((stop) => stop.x === 0) && Math.abs(me.x - x) < TOUCH) me.x = x;
      if (stops.every((stop) => stop.y === 0) && Math.abs(me.y - y) < TOUCH) me.y = y;
      return undefined;
    }
    exit = exitOf(body, nearest.wall, nearest);
    me.x -= exit.x * exit.gap;
    me.y -= exit.y * exit.gap;
    tidyContact(me, exit);
  }
  me.x = x;
  me.y = y;
  const [wall] = inTheWay(now).sort(byAge);
  return wall ? exitOf(now, wall, separation(before, wall)) : exit;
}
