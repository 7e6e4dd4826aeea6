import * as Column from '../../core/columns.js';
import { FastPath, type Page, ROW_LENGTH, type Rows } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import { Fit, FLOATS_PER_DRAW, IN_FRONT, SORT_STEPS_PER_PIXEL } from '../../draw/draw-list.js';
import type { DrawListWriter } from '../../draw/draw-list-writer.js';
import * as Field from '../../draw/fields.js';
import type { Sprite } from '../../draw/sprite.js';

// Drawing an instance from its row, which begins at `at`.

export function sortKeyByY({ numbers, looks }: Page, at: number): number {
  return Math.floor((numbers[at + Column.y] + looks[at + Column.sortOffset]) * SORT_STEPS_PER_PIXEL) || 0;
}

export function drawRow(writer: DrawListWriter, sprite: Sprite, { numbers, looks }: Page, at: number): void {
  const x = numbers[at + Column.x];
  const y = numbers[at + Column.y];
  const xScale = looks[at + Column.xScale];
  const yScale = looks[at + Column.yScale];
  if (!writer.sees(x, y, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) return;
  writer.tint = looks[at + Column.tint] | 0;
  writer.alpha = looks[at + Column.alpha];
  writer.blend = looks[at + Column.blend] | 0;
  writer.put(sprite.frameAt(numbers[at + Column.imageIndex]), x, y, xScale, yScale, looks[at + Column.angle], 0);
}

/**
 * `drawRow` for each plain sprite from place `from` of the order on. Returns the place of the first that is not one.
 * It writes the list itself, which takes half the time of going through the writer.
 */
export function drawPlainRows(
  writer: DrawListWriter,
  { page, sprites, depths: rowDepths }: Rows<Transform>,
  order: Uint32Array | null,
  from: number,
): number {
  const { numbers, looks, known, count } = page;
  const { list, left, top, right, bottom, originX, originY } = writer;
  const { data, depths, sortKeys } = list;
  let index = list.count;
  let next = from;
  for (; next < count && index < depths.length; next++) {
    const row = order ? order[next] : next;
    if (known[row] & FastPath.inactive) continue;
    if ((known[row] & FastPath.plainSprite) === 0) break;
    const at = row * ROW_LENGTH;
    const sprite = sprites[row] as Sprite;
    const x = numbers[at + Column.x];
    const y = numbers[at + Column.y];
    const backX = numbers[at + Column.xPrevious] - x;
    const backY = numbers[at + Column.yPrevious] - y;
    const xScale = looks[at + Column.xScale];
    const yScale = looks[at + Column.yScale];
    const angle = looks[at + Column.angle];
    const alpha = looks[at + Column.alpha];
    if (!(alpha > 0)) continue;
    if (x < left || x > right || y < top || y > bottom) {
      writer.backX = backX;
      writer.backY = backY;
      if (!writer.sees(x, y, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) continue;
    }
    depths[index] = rowDepths[row];
    sortKeys[index] = known[row] & FastPath.sortsByY ? sortKeyByY(page, at) : IN_FRONT;
    const to = index++ * FLOATS_PER_DRAW;
    data[to + Field.x] = x - originX;
    data[to + Field.y] = y - originY;
    data[to + Field.backX] = backX;
    data[to + Field.backY] = backY;
    data[to + Field.xScale] = xScale;
    data[to + Field.yScale] = yScale;
    data[to + Field.angle] = angle === 0 ? 0 : angle % 360;
    data[to + Field.frame] = sprite.frameAt(numbers[at + Column.imageIndex]);
    data[to + Field.tint] = looks[at + Column.tint] | 0;
    data[to + Field.alpha] = Math.min(alpha, 1);
    data[to + Field.blend] = looks[at + Column.blend];
    data[to + Field.detail] = Fit.alone;
  }
  list.count = index;
  if (index === depths.length) list.grow();
  return next;
}
