import { finite, onlyKeys, text } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { length } from '../base/maths.js';
import type { Point } from './shapes.js';

/** A route for `me.startPath`. */
export interface PathDefinition {
  readonly name: string;
  readonly points: readonly (readonly [x: number, y: number] | Readonly<Point>)[];
  /** Lead from the last point back to the first. */
  readonly closed?: boolean;
  /** Curve through the points. */
  readonly smooth?: boolean;
}

export function pointsOf({ name, points }: PathDefinition): Point[] {
  return points.map((point) => {
    const { 0: first, 1: second, x = first, y = second } = Object(point);
    return { x: finite(x, `An x of path "${name}"`), y: finite(y, `A y of path "${name}"`) };
  });
}

/** Describes a path. List it in `createGame({ paths })`. */
export function definePath(path: PathDefinition): PathDefinition {
  onlyKeys(path, ['name', 'points', 'closed', 'smooth'], `Path "${text(path.name, 'The name of a path')}"`);
  if (pointsOf(path).length === 0) throw new TickstageError(`Path "${path.name}" needs at least one point.`);
  return path;
}

const PIECES_PER_CURVE = 16;

function catmullRom(before: number, from: number, to: number, after: number, t: number): number {
  const cubic = 3 * (from - to) + after - before;
  return from + 0.5 * t * (to - before + t * (2 * before - 5 * from + 4 * to - after + t * cubic));
}

function curveThrough(points: Point[], closed: boolean): Point[] {
  const count = points.length;
  const at = (i: number): Point => points[closed ? (i + count) % count : Math.max(0, Math.min(count - 1, i))];
  const curve: Point[] = [];
  for (let i = 0; i < (closed ? count : count - 1); i++) {
    const [a, b, c, d] = [at(i - 1), at(i), at(i + 1), at(i + 2)];
    for (let piece = 0; piece < PIECES_PER_CURVE; piece++) {
      const t = piece / PIECES_PER_CURVE;
      curve.push({ x: catmullRom(a.x, b.x, c.x, d.x, t), y: catmullRom(a.y, b.y, c.y, d.y, t) });
    }
  }
  return closed ? curve : [...curve, points[count - 1]];
}

/** A path as straight pieces, measured so that it is walked at an even speed. */
export class Path {
  readonly name: string;
  readonly length: number;
  private readonly corners: Point[];
  private readonly distances = [0];

  constructor(definition: PathDefinition) {
    const { name, closed = false, smooth = false } = definePath(definition);
    const points = smooth ? curveThrough(pointsOf(definition), closed) : pointsOf(definition);
    this.name = name;
    this.corners = closed ? [...points, points[0]] : points;
    for (let i = 1; i < this.corners.length; i++) {
      const [from, to] = [this.corners[i - 1], this.corners[i]];
      this.distances.push(this.distances[i - 1] + length(to.x - from.x, to.y - from.y));
    }
    this.length = finite(this.distances[this.distances.length - 1], `The length of path "${name}"`);
  }

  pointAt(distance: number): Point {
    const { corners, distances } = this;
    let low = 0;
    let high = corners.length - 1;
    if (distance >= this.length) return corners[high];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (distances[middle] <= distance) low = middle;
      else high = middle;
    }
    const [from, to] = [corners[low], corners[high]];
    const [walked, piece] = [distance - distances[low], distances[high] - distances[low]];
    if (piece === 0) return from;
    return { x: from.x + ((to.x - from.x) * walked) / piece, y: from.y + ((to.y - from.y) * walked) / piece };
  }
}

/** What an instance does at the end of its path. */
export type PathEnd = 'stop' | 'restart' | 'continue' | 'reverse';
export const PATH_ENDS: readonly PathEnd[] = ['stop', 'restart', 'continue', 'reverse'];

export interface PathWalk {
  /** Empty for a path that was given as `points`. */
  readonly name: string;
  readonly points?: readonly Point[];
  readonly end: PathEnd;
  speed: number;
  distance: number;
  offsetX: number;
  offsetY: number;
}

/** Walks one step. Returns whether that reached an end. */
export function walkPath(path: Path, walk: PathWalk): boolean {
  const forward = walk.speed > 0;
  const reached = walk.distance + walk.speed;
  const beyond = forward ? reached - path.length : -reached;
  if (walk.speed === 0 && path.length > 0) return false;
  if (beyond < 0) {
    walk.distance = reached;
    return false;
  }
  if (walk.end === 'stop' || path.length === 0) {
    walk.distance = forward ? path.length : 0;
    return true;
  }
  const rest = beyond % path.length;
  const laps = Math.round((beyond - rest) / path.length) + 1;
  if (walk.end === 'reverse' && laps % 2 === 1) walk.speed = -walk.speed;
  if (walk.end === 'continue') {
    const [first, last] = [path.pointAt(0), path.pointAt(path.length)];
    walk.offsetX += (last.x - first.x) * (forward ? laps : -laps);
    walk.offsetY += (last.y - first.y) * (forward ? laps : -laps);
  }
  walk.distance = walk.speed > 0 ? rest : path.length - rest;
  return true;
}
