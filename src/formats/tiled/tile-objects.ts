import { maths, type SpriteDefinition } from '../../index.js';
import { pointOf } from './geometry.js';
import type { FoundTile, WholeObject } from './library.js';

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONAL = 0x20000000;
const TURN_120 = 0x10000000;

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly xScale: number;
  readonly yScale: number;
  /** Clockwise, on top of the object's rotation. */
  readonly turn: number;
}

/** How a tile object's sprite must stand to look as in Tiled, which flips and turns a tile about its middle. */
export function poseOf(
  object: WholeObject,
  { set }: FoundTile,
  { width, height, origin = [0, 0] }: SpriteDefinition,
  hexagonal: boolean,
): Pose {
  const [flipX, flipY, diagonal, third] = [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120].map(
    (flag) => ((object.gid ?? 0) & flag) !== 0,
  );
  const { fillmode, tileoffset } = set.data;
  const [boxWidth, boxHeight] = [object.width || width, object.height || height];
  const stretch = [boxWidth / width, boxHeight / height];
  const [xScale, yScale] = fillmode === 'stretch' ? stretch : stretch.map(() => Math.min(...stretch));
  const transposed = diagonal && !hexagonal;
  const turn = hexagonal ? (diagonal ? 60 : 0) + (third ? 120 : 0) : transposed ? 90 : 0;
  const [signX, signY] = (transposed ? [flipY, !flipX] : [flipX, flipY]).map((flipped) => (flipped ? -1 : 1));

  // From the origin to the middle, which moves if the tile does not fill its box, or if its sides change places.
  const [middleX, middleY] = [(width / 2 - origin[0]) * xScale, (height / 2 - origin[1]) * yScale];
  const swap = transposed ? (boxHeight - boxWidth) / 2 : 0;
  const moveX = swap + (width / 2 - origin[0] - tileoffset.x) * (stretch[0] - xScale);
  const moveY = swap + (height / 2 - origin[1] - tileoffset.y) * (stretch[1] - yScale);
  const [c, s] = [maths.cos(turn), maths.sin(turn)];
  const [x, y] = pointOf(
    object,
    moveX + middleX - (middleX * signX * c - middleY * signY * s),
    moveY + middleY - (middleX * signX * s + middleY * signY * c),
  );
  return { x, y, xScale: xScale * signX, yScale: yScale * signY, turn };
}
