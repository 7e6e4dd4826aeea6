import { SORT_STEPS_PER_PIXEL } from '../../draw/draw-list.js';
import type { Pen } from '../../draw/pen.js';
import type { Sprite } from '../../draw/sprite.js';
import { Column } from '../instance/rows.js';

// Drawing an instance from its row, which begins at `at`.

export function sortKeyByY(numbers: Float64Array, at: number): number {
  return Math.floor((numbers[at + Column.y] + numbers[at + Column.sortOffset]) * SORT_STEPS_PER_PIXEL) || 0;
}

export function drawRow(pen: Pen, sprite: Sprite, numbers: Float64Array, at: number): void {
  const x = numbers[at + Column.x];
  const y = numbers[at + Column.y];
  const xScale = numbers[at + Column.xScale];
  const yScale = numbers[at + Column.yScale];
  if (!pen.sees(x, y, sprite.reach * Math.max(Math.abs(xScale), Math.abs(yScale)))) return;
  pen.tint = numbers[at + Column.tint] | 0;
  pen.alpha = numbers[at + Column.alpha];
  pen.blend = numbers[at + Column.blend] | 0;
  pen.put(sprite.frameAt(numbers[at + Column.imageIndex]), x, y, xScale, yScale, numbers[at + Column.angle], 0);
}
