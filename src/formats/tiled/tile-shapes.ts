import { type Mask, maths, type TileDefinition } from '../../index.js';
import { convexParts } from './convex-parts.js';
import { lineOf, type Pair, pointOf } from './geometry.js';
import type { MapObject } from './schema.js';

export type TileShapes = Pick<TileDefinition, 'boxes' | 'shapes'>;
type TileBox = NonNullable<TileDefinition['boxes']>[number];

const CURVE_SIDES = 16;

function boxAround(corners: readonly Pair[]): TileBox {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const sorted = corners.map((corner) => corner[axis]).sort((a, b) => a - b);
    return [sorted[0], sorted[sorted.length - 1]];
  });
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** An ellipse, or a capsule: a box with half a circle at two ends. */
function curveOf(shape: MapObject): Pair[] {
  const { width = 0, height = 0, capsule } = shape;
  const [radiusX, radiusY] = [width, height].map((size) => (capsule ? Math.min(width, height) : size) / 2);
  return [0, 1, 2, 3].flatMap((quarter) => {
    const middleX = quarter % 3 === 0 ? width - radiusX : radiusX;
    const middleY = quarter < 2 ? height - radiusY : radiusY;
    return Array.from({ length: CURVE_SIDES / 4 + 1 }, (_, index) => {
      const degrees = quarter * 90 + (index * 360) / CURVE_SIDES;
      return pointOf(shape, middleX + radiusX * maths.cos(degrees), middleY + radiusY * maths.sin(degrees));
    });
  });
}

/** The outline of any shape, with a curve as a polygon. */
export function cornersOf(shape: MapObject): Pair[] {
  const { width = 0, height = 0 } = shape;
  if (shape.ellipse || shape.capsule) return curveOf(shape);
  return (
    lineOf(shape) ?? [
      pointOf(shape, 0, 0),
      pointOf(shape, width, 0),
      pointOf(shape, width, height),
      pointOf(shape, 0, height),
    ]
  );
}

function masksOf(shape: MapObject): Mask[] {
  const { width = 0, height = 0 } = shape;
  const isCurved = shape.ellipse || shape.capsule;
  if (isCurved && width === height && width > 0) {
    const [x, y] = pointOf(shape, width / 2, height / 2);
    return [{ x, y, radius: width / 2 }];
  }
  const corners = cornersOf(shape);
  const box = boxAround(corners);
  if (!(box.width > 0 && box.height > 0)) return [];
  const isOpen = shape.polyline && String(corners[0]) !== String(corners.at(-1));
  const parts = isOpen ? undefined : convexParts(corners);
  const isUpright = (points: Pair[]): boolean =>
    points.every(([x, y], index) => {
      const [nextX, nextY] = points[(index + 1) % points.length];
      return x === nextX || y === nextY;
    });
  return parts?.map((points) => (isUpright(points) ? boxAround(points) : { points })) ?? [box];
}

/**
 * What a tile's collision shapes block with. One without width or height blocks nothing. An open line, or a polygon
 * that crosses itself, has no inside, and blocks with the box around it.
 */
export function tileShapesOf(objects: readonly MapObject[]): TileShapes {
  const masks = objects.flatMap(masksOf);
  const boxes = masks.filter((mask): mask is TileBox => 'width' in mask);
  const shapes = masks.filter((mask) => !('width' in mask));
  return { ...(boxes.length > 0 && { boxes }), ...(shapes.length > 0 && { shapes }) };
}

/** The mask of a tile object, from the origin of its sprite: the tile's one shape, or the box around several. */
export function maskOf({ boxes = [], shapes = [] }: TileShapes, [originX, originY]: Pair): Mask | undefined {
  const masks = [...boxes, ...shapes];
  if (masks.length === 0) return undefined;
  const mask = masks.length === 1 ? masks[0] : boxAround(masks.flatMap(extremesOf));
  return { ...mask, x: (mask.x ?? 0) - originX, y: (mask.y ?? 0) - originY };
}

function extremesOf(mask: Mask): Pair[] {
  const { x = 0, y = 0 } = mask;
  if ('points' in mask) return mask.points.map(([across, down]) => [x + across, y + down]);
  if ('radius' in mask) return [-mask.radius, mask.radius].map((reach) => [x + reach, y + reach]);
  return [
    [x, y],
    [x + mask.width, y + mask.height],
  ];
}
