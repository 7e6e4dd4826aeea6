import { clamp, cos, sin } from '../../base/maths.js';
import { BEHIND, type DrawView, Fit, SORT_STEPS_PER_PIXEL, Tilt } from '../../draw/draw-list.js';
import type { DrawListWriter } from '../../draw/draw-list-writer.js';
import * as Extra from '../../draw/extras.js';
import { BLENDS } from '../../draw/gfx.js';
import type { Sprite } from '../../draw/sprite.js';
import type { RoomLayer, TileGrid } from '../rooms/index.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID, TURN_120 } from '../rooms/index.js';

export interface Scene {
  readonly writer: DrawListWriter;
  readonly view: DrawView;
  readonly stepsPerSecond: number;
  /** Whether the room has run in this step. */
  readonly moving: boolean;
}

/** Rounds to what 32-bit floats add exactly, so that neighbouring tiles agree on their common edge. */
function coarse(pixels: number): number {
  return Math.round(pixels * 64) / 64;
}

function frameAfter(sprite: Sprite, ticks: number): number {
  let index = 0;
  // The small amount keeps rounding from holding a frame for one more step.
  let steps = (ticks + 1e-6) % sprite.steps;
  for (; steps >= 1 / sprite.rates[index]; index++) steps -= 1 / sprite.rates[index];
  return sprite.frameAt(index);
}

/** Draws a layer's background, tiles and scenery. The cost of tiles follows what the view shows, not the room's size. */
export function drawScenery(layer: RoomLayer, scene: Scene): void {
  if (!layer.visible) return;
  const { writer, view } = scene;
  const { parallax = [1, 1], parallaxOrigin = [view.viewport.width / 2, view.viewport.height / 2] } = layer.definition;
  const [lagX, lagY] = [1 - parallax[0], 1 - parallax[1]];
  const shiftX = coarse((view.originX + view.now.x - parallaxOrigin[0]) * lagX);
  const shiftY = coarse((view.originY + view.now.y - parallaxOrigin[1]) * lagY);
  const ready = (): void => {
    writer.place(layer.depth, BEHIND, layer);
    writer.backX = (view.before.x - view.now.x) * lagX;
    writer.backY = (view.before.y - view.now.y) * lagY;
    writer.tint = layer.tint;
    writer.alpha = clamp(layer.alpha, 0, 1);
    writer.blend = BLENDS.indexOf(layer.definition.blend ?? 'normal');
  };
  if (layer.background) {
    ready();
    drawBackground(layer, layer.background, shiftX, shiftY, scene);
  }
  if (layer.tiles) {
    ready();
    drawTiles(layer, layer.tiles, shiftX, shiftY, scene);
  }
  if (layer.scenery) {
    ready();
    drawPieces(layer, layer.scenery, shiftX, shiftY, scene);
  }
}

function drawPieces(
  layer: RoomLayer,
  sprites: readonly Sprite[],
  shiftX: number,
  shiftY: number,
  { writer }: Scene,
): void {
  const { scenery = [], offset: [left, top] = [0, 0] } = layer.definition;
  const layerAlpha = writer.alpha;
  for (let i = 0; i < scenery.length; i++) {
    const { x, y, xScale = 1, yScale = 1, angle = 0, alpha = 1, sortY } = scenery[i];
    const sprite = sprites[i];
    const atX = x + left + shiftX;
    const atY = y + top + shiftY;
    if (!writer.sees(atX, atY, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) continue;
    writer.sortKey = Math.floor((sortY ?? (layer.sortsByY ? y + top : BEHIND)) * SORT_STEPS_PER_PIXEL);
    writer.alpha = layerAlpha * alpha;
    writer.put(frameAfter(sprite, layer.room.ticks), atX, atY, xScale, yScale, angle, Fit.joined);
  }
}

function drawBackground(
  layer: RoomLayer,
  sprite: Sprite,
  shiftX: number,
  shiftY: number,
  { writer, moving }: Scene,
): void {
  const { offset = [0, 0], background } = layer.definition;
  const { repeat = 'both', speed = [0, 0] } = background ?? {};
  const { ticks } = layer.room;
  if (moving) [writer.backX, writer.backY] = [writer.backX - speed[0], writer.backY - speed[1]];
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
    repeat === 'both' || repeat === 'x' ? cover(left, width, writer.left, writer.right, writer.backX) : [left, 1];
  const [y, down] =
    repeat === 'both' || repeat === 'y' ? cover(top, height, writer.top, writer.bottom, writer.backY) : [top, 1];
  const frame = frameAfter(sprite, ticks);
  const shown = writer.list.frames[frame];
  const isShifted = shown.offsetX !== -sprite.originX || shown.offsetY !== -sprite.originY;
  if (shown.width === width && shown.height === height && !isShifted) {
    writer.put(frame, x + sprite.originX * across, y + sprite.originY * down, across, down, 0, Fit.repeated);
    return;
  }
  // The shader repeats a frame edge to edge, and a trimmed one has gaps between its copies.
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      writer.put(frame, x + sprite.originX + column * width, y + sprite.originY + row * height, 1, 1, 0, Fit.joined);
    }
  }
}

function drawTiles(
  layer: RoomLayer,
  tiles: TileGrid,
  shiftX: number,
  shiftY: number,
  { writer, stepsPerSecond }: Scene,
): void {
  const { sets, grid } = tiles;
  // Whoever stands beside a diamond or hexagon is in front of it from its middle down.
  const sortShift = (layer.definition.tiles?.sortShift ?? 0) - (grid ? tiles.tileHeight / 2 : 0);
  const hexagonal = grid?.orientation === 'hexagonal';
  const milliseconds = (layer.room.ticks * 1000) / stepsPerSecond;
  const [slackX, slackY] = [Math.abs(writer.backX), Math.abs(writer.backY)];
  const seen = {
    left: writer.left - shiftX - slackX,
    top: writer.top - shiftY - slackY,
    right: writer.right - shiftX + slackX,
    bottom: writer.bottom - shiftY + slackY,
  };
  tiles.forEachNear(seen, (cell, left, bottom) => {
    const tile = sets.tile(cell & TILE_ID);
    const { sprite, frame, set } = sets.shownAt(tile, milliseconds);
    const { width, height } = tile.sprite.definition;
    const turned = !hexagonal && cell & FLIP_DIAGONAL;
    const angle = turned ? 90 : hexagonal ? (cell & FLIP_DIAGONAL ? -60 : 0) - (cell & TURN_120 ? 120 : 0) : 0;
    const signX = cell & FLIP_X ? -1 : 1;
    const signY = cell & FLIP_Y ? -1 : 1;
    // The frames of an animation take the size of its tile.
    const xScale = ((turned ? -signY : signX) * width) / sprite.definition.width;
    const yScale = ((turned ? signX : signY) * height) / sprite.definition.height;
    // A tile stands on its cell's bottom left corner, and flips and turns about its middle.
    const middleX = left + shiftX + (set.offset?.[0] ?? 0) + (turned ? height : width) / 2;
    const middleY = bottom + shiftY + (set.offset?.[1] ?? 0) - (turned ? width : height) / 2;
    const x = (sprite.originX - sprite.definition.width / 2) * xScale;
    const y = (sprite.originY - sprite.definition.height / 2) * yScale;
    const c = angle ? cos(angle) : 1;
    const s = angle && sin(angle);
    let foot = bottom + sortShift;
    if (layer.tilts) {
      // A tile is painted where it is seen, so its place on the ground is lower by its height.
      const { flat = layer.definition.flat, z = 0 } = tile.definition.properties ?? {};
      const raised = (layer.definition.z ?? 0) + (Number(z) || 0);
      foot = (flat ? bottom - height : foot) + raised;
      writer.setExtra(Extra.tilt, flat ? Tilt.ground : Tilt.upright);
      writer.setExtra(Extra.height, raised);
    }
    if (layer.sortsByY) writer.sortKey = Math.floor(foot * SORT_STEPS_PER_PIXEL);
    writer.put(frame, middleX + x * c + y * s, middleY - x * s + y * c, xScale, yScale, angle, Fit.joined);
  });
}
