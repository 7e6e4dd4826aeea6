import { type Mask, maths, type TileDefinition } from '../../index.js';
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

/** The upright boxes around a tile's collision shapes. Those without area block nothing. */
export function boxesAround(shapes: readonly MapObject[]): NonNullable<TileDefinition['boxes']> {
  return shapes.flatMap((shape) => {
    const { width = 0, height = 0 } = shape;
    const corners = lineOf(shape) ?? [0, width].flatMap((x) => [0, height].map((y) => pointOf(shape, x, y)));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const sorted = corners.map((corner) => corner[axis]).sort((a, b) => a - b);
      return [sorted[0], sorted[sorted.length - 1]];
    });
    return left < right && top < bottom ? { x: left, y: top, width: right - left, height: bottom - top } : [];
  });
}

/** The box around all of a tile's boxes, from the origin of its sprite. */
export function maskAround(boxes: NonNullable<TileDefinition['boxes']>, origin: Pair): Mask {
  const least = (edge: (box: (typeof boxes)[number]) => number): number =>
    boxes.reduce((found, box) => Math.min(found, edge(box)), Infinity);
  const [left, top] = [least(({ x }) => x), least(({ y }) => y)];
  const [right, bottom] = [-least(({ x, width }) => -x - width), -least(({ y, height }) => -y - height)];
  return { x: left - origin[0], y: top - origin[1], width: right - left, height: bottom - top };
}
