import type { Box, Shape } from './shapes.js';
import { PROBE_PIXELS, share } from './sweep.js';

/** Whole tiles that fill a box. */
export interface Block extends Box {
  tileWidth: number;
  tileHeight: number;
}

/** Whether one edge is not past another. A box may lie a little inside a wall, where it holds no pixel's centre. */
function isBefore(edge: number, other: number, round: boolean): boolean {
  return round ? edge <= other : Math.round(edge) <= Math.round(other);
}

/** Whether the two are face to face. A circle's middle must be well clear of the tiles' corners. */
function isAbreast(
  low: number,
  high: number,
  wallLow: number,
  wallHigh: number,
  tile: number,
  round: boolean,
): boolean {
  if (!round) return share(low, high, wallLow, wallHigh);
  const middle = (low + high) / 2;
  return middle < wallHigh && Math.abs(((middle - wallLow) % tile) - tile / 2) < tile / 2 - (high - low) / 32;
}

/**
 * What a block does to the move of an upright box or a circle beside it, in the usual cases: nothing, or it stops one
 * axis from the start. The answer is a slide's, to the last bit, at a fraction of its cost. Undefined in any other case.
 */
export function stopBeside(body: Shape, dx: number, dy: number, block: Block): 'x' | 'y' | 'none' | undefined {
  const { left, top, right, bottom, round } = body;
  if (!(right - left >= 1 && bottom - top >= 1)) return undefined;
  // Where the block is: 1 after the body, −1 before it, 0 level with it.
  const sideX = isBefore(right, block.left, round) ? 1 : isBefore(block.right, left, round) ? -1 : 0;
  const sideY = isBefore(bottom, block.top, round) ? 1 : isBefore(block.bottom, top, round) ? -1 : 0;
  if ((sideX !== 0 && dx * sideX <= 0) || (sideY !== 0 && dy * sideY <= 0)) return 'none';
  // A circle that hardly presses only grazes.
  const least = round ? PROBE_PIXELS : 0;
  if (dx * sideX > least && (sideX > 0 ? right >= block.left : left <= block.right))
    return isAbreast(top, bottom, block.top, block.bottom, block.tileHeight, round) ? 'x' : undefined;
  if (dy * sideY > least && (sideY > 0 ? bottom >= block.top : top <= block.bottom))
    return isAbreast(left, right, block.left, block.right, block.tileWidth, round) ? 'y' : undefined;
  return undefined;
}
