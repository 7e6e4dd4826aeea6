import { maths } from '../../index.js';
import type { MapObject } from './schema.js';

export type Pair = [x: number, y: number];

/** Where a point of an object lies, given that Tiled turns objects clockwise about their position. */
export function pointOf({ x = 0, y = 0, rotation = 0 }: MapObject, across: number, down: number): Pair {
  const [c, s] = [maths.cos(rotation), maths.sin(rotation)];
  return [x + across * c - down * s, y + across * s + down * c];
}

/** The corners of a polygon or polyline; nothing for other shapes. */
export function lineOf(object: MapObject): Pair[] | undefined {
  const points = object.polygon ?? object.polyline;
  return points?.length ? points.map(({ x, y }) => pointOf(object, x, y)) : undefined;
}
