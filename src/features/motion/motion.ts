import type { Room } from '../../api/room.js';
import { finite } from '../../base/checks.js';
import { cos, direction, length, sin } from '../../base/maths.js';
import type { Assets } from '../../core/assets.js';
import { FastPath, ROW_LENGTH, type Rows } from '../../core/rows.js';
import { aim, setComponents, setPolar, setSpeed } from '../../core/velocity.js';
import type { Path } from '../../space/path.js';
import { type PathWalk, walkPath } from '../../space/path.js';
import type { Box } from '../../space/shapes.js';
import type { Walker, Walls } from '../collisions/index.js';
import { advanceTweens } from '../tweens/index.js';
import { checkProgress, type Goal, pathOf, type Traveller } from './journeys.js';
import { PUSH_LENGTH, PUSH_X, PUSH_Y } from './pushes.js';
import type { Separation } from './separation.js';
import type { SteadyMotion } from './steady-motion.js';

export interface Mover extends Walker, Traveller {
  journey: Traveller['journey'];
  speed: number;
  readonly friction: number;
  /** It has had `outsideRoom` for this exit. */
  outside: boolean;
  readonly bbox: Box;
}

/** What moving needs besides the instance. */
export interface Terrain {
  readonly core: { readonly assets: Assets };
  readonly walls: Walls;
  readonly separation: Separation;
  readonly steady: SteadyMotion;
}

const ARRIVED = Object.freeze({ type: 'arrived' });
const OUTSIDE_ROOM = Object.freeze({ type: 'outsideRoom' });
const INTERSECT_BOUNDARY = Object.freeze({ type: 'intersectBoundary' });
/** Rounding must not leave a last, invisible step to the goal. */
const NEARLY_PIXELS = 1e-9;

/** Moves everybody, oldest first. */
export function moveInstances(terrain: Terrain, rows: Rows<Mover>, halted: boolean): void {
  const { members, page } = rows;
  const { known, count } = page;
  const { steady } = terrain;
  for (let row = 0; row < count; row++) {
    if (!halted && known[row] & FastPath.steadyMotion) row = steady.moveFrom(page, row, count);
    if (row === count || known[row] & FastPath.inactive) continue;
    const me = members[row];
    try {
      if (me.updatesThisStep) move(terrain, me);
      if (me.watcher) terrain.walls.settle();
    } catch (error) {
      me.runtime.life.fault(me, error, 'motion');
    }
    if (known[row] & FastPath.steadyMotion) continue;
    if (me.friction === 0 && me.gravity === 0 && !me.journey && !me.tweens && me.receivesEvents)
      steady.note(me, page, row);
  }
}

function move(terrain: Terrain, me: Mover): void {
  const { journey } = me;
  if (me.friction !== 0) applyFriction(me);
  if (me.gravity !== 0 && !journey) applyGravity(me);
  if (journey) {
    if ('name' in journey) followPath(me, pathOf(terrain.core.assets, journey), journey);
    else approach(terrain, me, journey);
  } else advance(terrain, me);
  if (!me.tweens || !me.receivesEvents) return;
  const { angle } = me;
  advanceTweens(me);
  if (me.angle !== angle) terrain.walls.noteTweenedTurn(me);
}

function applyFriction(me: Mover): void {
  const { speed } = me;
  if (speed !== 0) setSpeed(me, Math.sign(speed) * Math.max(0, Math.abs(speed) - me.friction));
}

function applyGravity(me: Mover): void {
  const { hSpeed: h, vSpeed: v, gravity, gravityDirection: degrees } = me;
  if (degrees === 270) setComponents(me, h, v + gravity);
  else setComponents(me, h + gravity * cos(degrees), v - gravity * sin(degrees));
}

/** By its velocity, and the push of its crowd. */
function advance(terrain: Terrain, me: Mover): void {
  let { hSpeed: h, vSpeed: v } = me;
  if (me.kind.defaults.separation) {
    const at = (me.at / ROW_LENGTH) * PUSH_LENGTH;
    h += terrain.separation.pushes[at + PUSH_X];
    v += terrain.separation.pushes[at + PUSH_Y];
  }
  if (h !== 0 || v !== 0) shift(terrain, me, h, v);
}

/** Returns whether the whole way was free. */
function shift({ walls }: Terrain, me: Mover, dx: number, dy: number): boolean {
  const { blockedBy } = me.kind.defaults;
  if (!blockedBy) {
    me.x += dx;
    me.y += dy;
    return true;
  }
  return walls.move(me, finite(dx, 'hSpeed'), finite(dy, 'vSpeed'), blockedBy);
}

function approach(terrain: Terrain, me: Mover, goal: Goal): void {
  const [dx, dy] = [goal.x - me.x, goal.y - me.y];
  aim(me, dx, dy, goal.speed);
  if (length(dx, dy) > goal.speed + NEARLY_PIXELS) {
    advance(terrain, me);
  } else if (shift(terrain, me, dx, dy)) {
    me.x = goal.x;
    me.y = goal.y;
    me.journey = null;
    me.speed = 0;
    me.runtime.dispatcher.deliver(me, ARRIVED);
  }
  checkProgress(me, goal);
}

function followPath(me: Mover, path: Path, walk: PathWalk): void {
  const ended = walkPath(path, walk);
  const point = path.pointAt(walk.distance);
  const [x, y] = [point.x + walk.offsetX, point.y + walk.offsetY];
  if (ended && walk.end === 'restart' && length(x - me.x, y - me.y) > Math.abs(walk.speed) + NEARLY_PIXELS) {
    me.teleport(x, y);
  } else if (x !== me.x || y !== me.y) {
    setPolar(me, 0, direction(x - me.x, y - me.y));
    me.x = x;
    me.y = y;
  }
  if (!ended) return;
  if (walk.end === 'stop' || path.length === 0) me.journey = null;
  me.runtime.dispatcher.deliver(me, { type: 'pathEnd', path: walk.name || undefined });
}

export function checkBoundary(me: Mover, { width, height }: Room): void {
  const { left, top, right, bottom } = me.bbox;
  const wasOutside = me.outside;
  me.outside = right < 0 || bottom < 0 || left > width || top > height;
  if (me.outside !== wasOutside) me.equalCopy = null;
  if (me.outside && !wasOutside) me.runtime.dispatcher.deliver(me, OUTSIDE_ROOM);
  if (left < 0 || top < 0 || right > width || bottom > height) me.runtime.dispatcher.deliver(me, INTERSECT_BOUNDARY);
}
