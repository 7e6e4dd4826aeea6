import type { PathOptions } from '../../api/instance.js';
import { finite, oneOf } from '../../base/checks.js';
import { getOrMake } from '../../base/collections.js';
import { length } from '../../base/maths.js';
import type { Assets } from '../../core/assets.js';
import { FastPath } from '../../core/rows.js';
import { setSpeed } from '../../core/velocity.js';
import { PATH_ENDS, Path, type PathDefinition, type PathWalk, pointsOf } from '../../space/path.js';
import { noteStarted, type Tweened, tellStopped } from '../tweens/index.js';

export interface Goal {
  readonly x: number;
  readonly y: number;
  readonly speed: number;
  /** How far away it was after the last step. No hash counts this or `blocked`, for released worlds lack them. */
  left?: number;
  blocked?: boolean;
}

export type Journey = PathWalk | Goal;

export interface Traveller extends Tweened {
  /** The path or `moveTo` that it is on. */
  journey: Journey | null;
}

/** Sliding along a wall slows down without ever stopping, so a move is blocked below this part of its speed. */
const LEAST_PROGRESS = 0.01;

/** Derived from the points, which never change. */
const madePaths = new WeakMap<object, Path>();

export function pathOf({ paths }: Assets, { name, points }: Pick<PathWalk, 'name' | 'points'>): Path {
  return points ? getOrMake(madePaths, points, () => new Path({ name: 'points', points })) : paths.get(name);
}

/** Puts another journey, or none, in place of the present one. Call it last, because a handler may run. */
export function setJourney(me: Traveller, next: Journey | null): void {
  const old = me.journey;
  const [before, now] = [old, next].map((journey) => journey && ('x' in journey ? 'move' : 'path'));
  me.journey = next;
  me.invalidate(FastPath.steadyMotion);
  if (now) noteStarted(me, now);
  if (!old) return;
  const type = before + (before === now ? 'Replaced' : 'Cancelled');
  tellStopped(me, type, 'x' in old ? { x: old.x, y: old.y } : { path: old.name || undefined });
}

export function startMove(me: Traveller, x: number, y: number, speed: number): void {
  const old = me.journey as Goal | null;
  if (old?.x === x && old.y === y) me.journey = { x, y, speed, left: old.left };
  else setJourney(me, { x, y, speed });
}

/** Gives `moveBlocked` once each time that a move stops getting anywhere. The move goes on trying. */
export function checkProgress(me: Traveller, goal: Goal): void {
  if (me.journey !== goal) return;
  const { x, y, speed, left = Infinity, blocked } = goal;
  goal.left = length(x - me.x, y - me.y);
  goal.blocked = Math.abs(left - goal.left) < speed * LEAST_PROGRESS;
  if (goal.blocked && !blocked) tellStopped(me, 'moveBlocked', { x, y });
}

export function startPath(
  me: Traveller,
  assets: Assets,
  given: string | PathDefinition['points'],
  speed: number,
  { end = 'stop', relative }: PathOptions,
): void {
  const route = Array.isArray(given)
    ? { name: '', points: pointsOf({ name: 'points', points: given }) }
    : { name: given as string };
  const path = pathOf(assets, route);
  const distance = finite(speed, 'The speed of a path') < 0 ? path.length : 0;
  const start = path.pointAt(distance);
  const [offsetX, offsetY] = relative ? [me.x - start.x, me.y - start.y] : [0, 0];
  oneOf(end, PATH_ENDS, 'The end of a path');
  setSpeed(me, 0);
  if (!relative) me.teleport(start.x, start.y);
  setJourney(me, { ...route, end, speed, distance, offsetX, offsetY });
}
