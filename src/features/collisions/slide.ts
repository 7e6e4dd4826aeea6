import type { Target } from '../../api/instance.js';
import { cos, sin } from '../../base/maths.js';
import { gapAlong, isBox, TOUCH } from '../../space/convex.js';
import { type Box, type Point, Shape } from '../../space/shapes.js';
import { firstHit, type Hit, PARALLEL, PROBE_PIXELS } from '../../space/sweep.js';
import type { Collider, Solid } from './bodies.js';
import type { Queries } from './queries.js';

export interface Walker extends Collider {
  readonly hSpeed: number;
  readonly vSpeed: number;
  readonly gravity: number;
  readonly gravityDirection: number;
  readonly journey: object | null;
}

export interface Blocked {
  x: boolean;
  y: boolean;
  readonly others: Collider[];
}

/** Down for a body that stands on floors: a unit vector along an axis. */
interface Down extends Point {
  /** The cosine of the steepest slope that is a floor. */
  readonly flatness: number;
}

const DEFAULT_MAX_SLOPE = 50;
/** Each turn of a slide is a leg. Only a bowl of many sides takes more than a few. */
const MAX_LEGS = 12;
/** Nearly every body has this one, and working it out costs three cosines a move. */
const USUAL_DOWN: Down = { x: 0, y: 1, flatness: cos(DEFAULT_MAX_SLOPE) - TOUCH };

export function downOf(me: Walker): Down | undefined {
  const { gravity, gravityDirection: degrees } = me;
  const { maxSlope } = me.kind.defaults;
  if (gravity > 0 && degrees === 270 && maxSlope === undefined) return USUAL_DOWN;
  if ((gravity === 0 && maxSlope === undefined) || degrees % 90 !== 0) return undefined;
  const sign = gravity < 0 ? -1 : 1;
  return { x: cos(degrees) * sign, y: -sin(degrees) * sign, flatness: cos(maxSlope ?? DEFAULT_MAX_SLOPE) - TOUCH };
}

export function dot(a: Readonly<Point>, x: number, y: number): number {
  return a.x * x + a.y * y;
}

export function isFloor(hit: Readonly<Point> | undefined, down: Down | undefined): boolean {
  return !!hit && !!down && -dot(down, hit.x, hit.y) >= down.flatness;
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

/** Puts a body against the side of a box that the normal points out of. `mask` lies around the origin. */
export function putFlush(me: Collider, mask: Box, wall: Box, { x, y }: Readonly<Point>): void {
  if (x) me.x = x < 0 ? flush(wall.left, mask.right, 1) : flush(wall.right, mask.left, -1);
  else me.y = y < 0 ? flush(wall.top, mask.bottom, 1) : flush(wall.bottom, mask.top, -1);
}

/** The first wall that `me` would meet on a move from where `body` lies. */
export function firstWall(
  queries: Queries,
  me: Collider,
  body: Shape,
  dx: number,
  dy: number,
  target: Target,
  blocks: (wall: Solid) => boolean,
): Hit<Solid> | undefined {
  return queries.along(body, dx, dy, target, (near) => {
    const walls = near.filter((wall) => wall.me !== me && blocks(wall));
    return walls.length > 0 ? firstHit(body, dx, dy, walls, me.angle !== 0) : undefined;
  });
}

/** One move of a body among walls: until something is in the way, then on along it. */
export class Slide {
  readonly hits: Hit<Solid>[] = [];
  /** The directions against which the move, and so a velocity, was stopped. */
  readonly stops: Readonly<Point>[] = [];
  /** The mask around the origin: a flush position taken from this is the same every time, to the last bit. */
  private readonly mask: Shape | null;
  private readonly body = new Shape();
  private nearSlopes = false;

  constructor(
    private readonly queries: Queries,
    private readonly me: Walker,
    private readonly target: Target,
    private readonly down?: Down,
    /** Instances that are no walls in this move. */
    private readonly passes?: (other: Collider) => boolean,
  ) {
    this.mask = me.shapeAt(0, 0, new Shape());
  }

  /** A move of the body's own will: it is nudged past corners, and keeps to the ground on the way downhill. */
  walk(dx: number, dy: number): this {
    const { me, down, mask } = this;
    const { x, y } = me;
    this.move(dx, dy, me.kind.defaults.cornerNudge);
    if (!down || !mask || dot(down, dx, dy) < 0 || (!this.nearSlopes && isBox(mask))) return this;
    // Over a peak it may have gone up at the steepest, while the ground went down as steeply.
    const { flatness } = down;
    const reach = (2 * Math.abs(dot(down, me.y - y, me.x - x)) * Math.sqrt(1 - flatness * flatness)) / flatness;
    const stood = reach > 0 ? this.cast(down.x * PROBE_PIXELS, down.y * PROBE_PIXELS, x, y) : undefined;
    const floor = isFloor(stood, down) && this.cast(down.x * reach, down.y * reach);
    if (!floor) return this;
    const hasSlope = [floor, stood, ...this.hits].some((hit) => hit && hit.x * hit.y !== 0);
    if (hasSlope && isFloor(floor, down)) {
      this.advance(floor, down.x * reach, down.y * reach);
      this.hits.push(floor);
      this.stops.push({ x: -down.x, y: -down.y });
    }
    return this;
  }

  move(wholeX: number, wholeY: number, mostNudge = 0): this {
    const { me, down, hits, stops } = this;
    let [dx, dy, nudge] = [wholeX, wholeY, mostNudge];
    let onSlope = false;
    for (let leg = 0; leg < MAX_LEGS && (dx !== 0 || dy !== 0); leg++) {
      const hit = this.cast(dx, dy);
      if (!hit) {
        me.x += dx;
        me.y += dy;
        break;
      }
      this.advance(hit, dx, dy);
      dx *= 1 - hit.time;
      dy *= 1 - hit.time;
      if (nudge > 0 && !isFloor(hit, down) && this.nudgePast(hit, wholeX, wholeY, nudge)) {
        nudge = 0;
        continue;
      }
      const last = hits.at(-1);
      hits.push(hit);
      if (down && isFloor(hit, down)) {
        // It keeps its pace over the ground, and gravity does not drag it downhill.
        stops.push({ x: -down.x, y: -down.y });
        [dx, dy] = [dx * Math.abs(down.y), dy * Math.abs(down.x)];
        const drop = -dot(hit, dx, dy) / dot(down, hit.x, hit.y);
        [dx, dy, onSlope] = [dx + down.x * drop, dy + down.y * drop, drop !== 0];
        continue;
      }
      let stop: Readonly<Point> = hit;
      if (down && down.flatness < 1 - 2 * TOUCH) {
        // Walking must not turn into climbing: a slope that is too steep stops it as an upright wall would.
        const upright = { x: Math.sign(hit.x) * Math.abs(down.y), y: Math.sign(hit.y) * Math.abs(down.x) };
        if (onSlope || (dot(down, hit.x, hit.y) < 0 && dot(upright, dx, dy) < 0)) stop = upright;
      }
      stops.push(stop);
      if (onSlope) break;
      const into = dot(stop, dx, dy);
      [dx, dy] = [dx - stop.x * into, dy - stop.y * into];
      if (
        last &&
        stop === hit &&
        dot(last, dx, dy) < -PARALLEL * (Math.abs(dx) + Math.abs(dy)) &&
        this.cast(dx, dy)?.time === 0
      ) {
        // It is wedged between two walls.
        stops.push({ x: 1, y: 0 }, { x: -1, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 });
        break;
      }
    }
    return this;
  }

  private cast(dx: number, dy: number, x = this.me.x, y = this.me.y): Hit<Solid> | undefined {
    const { mask, body, me } = this;
    if (!mask) return undefined;
    body.set(x + mask.left, y + mask.top, x + mask.right, y + mask.bottom, mask.round, mask.points);
    return firstWall(this.queries, me, body, dx, dy, this.target, (wall) => {
      this.nearSlopes ||= !isBox(wall);
      return !wall.me || !this.passes?.(wall.me);
    });
  }

  private advance(hit: Hit<Solid>, dx: number, dy: number): void {
    const { me } = this;
    if (hit.y) me.x += dx * hit.time;
    if (hit.x) me.y += dy * hit.time;
    // A box may lie half a pixel inside a box. From there the foot of a slope would be a step.
    const sunk = this.nearSlopes && hit.x * hit.y === 0 ? -gapAlong(this.body, hit.wall, hit.x, hit.y) : 0;
    if (hit.snaps || (sunk > 0 && sunk < 1 && !this.cast(hit.x * sunk, hit.y * sunk)))
      putFlush(me, this.mask as Shape, hit.wall, hit);
  }

  /** Shifts the body along a face that it has met, if that takes it past a near corner and on into the open. */
  private nudgePast({ wall, x, y }: Hit<Solid>, dx: number, dy: number, most: number): boolean {
    const { me, down } = this;
    const body = me.shapeAt(me.x, me.y, new Shape()) as Shape;
    for (const sign of x * y === 0 && !wall.oneWay ? [1, -1] : []) {
      const side = { x: Math.abs(y) * -sign, y: Math.abs(x) * -sign };
      const shift = -gapAlong(body, wall, side.x, side.y);
      const [byX, byY] = [side.x * shift, side.y * shift];
      // Never against the way that it is steered. Gravity is no steering, so it steps up onto a low ledge.
      const isAgainst = dot(side, dx, dy) < 0 && !isFloor(side, down);
      if (shift > most || isAgainst || this.cast(byX, byY) || this.cast(-x, -y, me.x + byX, me.y + byY)) continue;
      putFlush(me, this.mask as Shape, wall, side);
      return true;
    }
    return false;
  }
}

export function moveAndCollide(queries: Queries, me: Walker, dx: number, dy: number, target: Target): Blocked {
  const { hits, stops } = new Slide(queries, me, target, downOf(me)).walk(dx, dy);
  const others = [...new Set(hits.flatMap(({ wall }) => wall.me ?? []))];
  return { x: stops.some(({ x }) => x !== 0), y: stops.some(({ y }) => y !== 0), others };
}
