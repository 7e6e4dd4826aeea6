import { clamp } from '../../base/maths.js';
import { BEHIND, type DrawView, Fit, SORT_STEPS_PER_PIXEL } from '../../draw/draw-list.js';
import type { Pen } from '../../draw/pen.js';
import type { Sprite } from '../../draw/sprite.js';
import type { RoomLayer, TileGrid } from '../rooms/index.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID } from '../rooms/index.js';

export interface Scene {
  readonly pen: Pen;
  readonly view: DrawView;
  readonly stepsPerSecond: number;
  /** Whether the room has run in this step. */
  readonly moving: boolean;
}

/** Rounds to what 32-bit floats add exactly, so that neighbouring tiles agree on their common edge. */
function coarse(pixels: number): number {
  return Math.round(pixels * 64) / 64;
}

/** Draws a layer's background and tiles. The cost follows what the view shows, not the size of the room. */
export function drawScenery(layer: RoomLayer, scene: Scene): void {
  if (!layer.visible) return;
  const { pen, view } = scene;
  const { parallax = [1, 1], parallaxOrigin = [view.viewport.width / 2, view.viewport.height / 2] } = layer.definition;
  const [lagX, lagY] = [1 - parallax[0], 1 - parallax[1]];
  const shiftX = coarse((view.originX + view.now.x - parallaxOrigin[0]) * lagX);
  const shiftY = coarse((view.originY + view.now.y - parallaxOrigin[1]) * lagY);
  const ready = (): void => {
    pen.depth = layer.depth;
    pen.sortKey = BEHIND;
    pen.backX = (view.before.x - view.now.x) * lagX;
    pen.backY = (view.before.y - view.now.y) * lagY;
    pen.tint = layer.tint;
    pen.alpha = clamp(layer.alpha, 0, 1);
    pen.blend = 0;
  };
  if (layer.background) {
    ready();
    drawBackground(layer, layer.background, shiftX, shiftY, scene);
  }
  if (layer.tiles) {
    ready();
    drawTiles(layer, layer.tiles, shiftX, shiftY, scene);
  }
}

function drawBackground(
  layer: RoomLayer,
  sprite: Sprite,
  shiftX: number,
  shiftY: number,
  { pen, moving }: Scene,
): void {
  const { offset = [0, 0], background } = layer.definition;
  const { repeat = 'both', speed = [0, 0] } = background ?? {};
  const { ticks } = layer.room;
  if (moving) [pen.backX, pen.backY] = [pen.backX - speed[0], pen.backY - speed[1]];
  const cover = (
    start: number,
    size: number,
    low: number,
    high: number,
    back: number,
  ): [start: number, times: number] => [
    start + Math.floor((low - Math.abs(back) - start) / size) * size,
    Math.ceil((high - low + 2 * Math.abs(back)) / size) + 1,
  ];
  const { width, height } = sprite.definition;
  const [left, top] = [offset[0] + shiftX + speed[0] * ticks, offset[1] + shiftY + speed[1] * ticks];
  const [x, across] =
    repeat === 'both' || repeat === 'x' ? cover(left, width, pen.left, pen.right, pen.backX) : [left, 1];
  const [y, down] = repeat === 'both' || repeat === 'y' ? cover(top, height, pen.top, pen.bottom, pen.backY) : [top, 1];
  const frame = sprite.frameAt((ticks / sprite.steps) * sprite.frameCount);
  pen.put(frame, x + sprite.originX * across, y + sprite.originY * down, across, down, 0, Fit.repeated);
}

function drawTiles(
  layer: RoomLayer,
  tiles: TileGrid,
  shiftX: number,
  shiftY: number,
  { pen, stepsPerSecond }: Scene,
): void {
  const { sets } = tiles;
  const milliseconds = (layer.room.ticks * 1000) / stepsPerSecond;
  const [slackX, slackY] = [Math.abs(pen.backX), Math.abs(pen.backY)];
  const seen = {
    left: pen.left - shiftX - slackX,
    top: pen.top - shiftY - slackY,
    right: pen.right - shiftX + slackX,
    bottom: pen.bottom - shiftY + slackY,
  };
  tiles.forEachNear(seen, (cell, left, bottom) => {
    const { sprite, frame, set } = sets.shownAt(sets.tile(cell & TILE_ID), milliseconds);
    const { width, height } = sprite.definition;
    const turned = (cell & FLIP_DIAGONAL) !== 0;
    const signX = cell & FLIP_X ? -1 : 1;
    const signY = cell & FLIP_Y ? -1 : 1;
    // A tile stands on its cell's bottom left corner, and flips in place.
    const cornerX = left + shiftX + (set.offset?.[0] ?? 0) + (signX > 0 ? 0 : turned ? height : width);
    const cornerY = bottom + shiftY + (set.offset?.[1] ?? 0) - (signY < 0 ? 0 : turned ? width : height);
    if (layer.sortsByY) pen.sortKey = Math.floor(bottom * SORT_STEPS_PER_PIXEL);
    if (turned)
      pen.put(frame, cornerX + sprite.originY * signX, cornerY + sprite.originX * signY, -signY, signX, 90, Fit.joined);
    else
      pen.put(frame, cornerX + sprite.originX * signX, cornerY + sprite.originY * signY, signX, signY, 0, Fit.joined);
  });
}
