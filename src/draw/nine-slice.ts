import { getOrMake } from '../base/collections.js';
import { Fit } from './draw-list.js';
import type { DrawListWriter } from './draw-list-writer.js';
import type { Frame } from './frames.js';
import type { Sprite } from './sprite.js';

function bordersOf({ definition: { border, width, height } }: Sprite): readonly number[] {
  if (typeof border === 'number') return [border, border, border, border];
  return border ?? [width, height, width, height].map((size) => Math.floor(size / 3));
}

/** The four lines that cut a span in three. Borders shrink together when the span is too short for them. */
function cuts(start: number, size: number, before: number, after: number): number[] {
  const fit = Math.min(1, size / (before + after));
  return [start, start + before * fit, start + size - after * fit, start + size];
}

/** Draws sprites as nine pieces, which join the frame table on first use. */
export class NineSlicer {
  private readonly firstPieces = new Map<number, number>();

  constructor(private readonly writer: DrawListWriter) {}

  draw(sprite: Sprite, frame: number, x: number, y: number, width: number, height: number): void {
    const { frames } = this.writer.list;
    const [left, top, right, bottom] = bordersOf(sprite);
    const [fromX, fromY] = [
      cuts(0, sprite.definition.width, left, right),
      cuts(0, sprite.definition.height, top, bottom),
    ];
    const [toX, toY] = [cuts(x, width, left, right), cuts(y, height, top, bottom)];
    const first = getOrMake(
      this.firstPieces,
      frame,
      () => frames.push(...cut(sprite, frames[frame], fromX, fromY)) - 9,
    );
    for (let piece = 0; piece < 9; piece++) {
      const [column, row] = [piece % 3, Math.floor(piece / 3)];
      if (frames[first + piece].width <= 0 || frames[first + piece].height <= 0) continue;
      const xScale = (toX[column + 1] - toX[column]) / (fromX[column + 1] - fromX[column]);
      const yScale = (toY[row + 1] - toY[row]) / (fromY[row + 1] - fromY[row]);
      this.writer.put(first + piece, toX[column], toY[row], xScale, yScale, 0, Fit.joined);
    }
  }
}

function cut(sprite: Sprite, frame: Frame, columns: number[], rows: number[]): Frame[] {
  const [trimX, trimY] = [frame.offsetX + sprite.originX, frame.offsetY + sprite.originY];
  return Array.from({ length: 9 }, (_, piece) => {
    const [column, row] = [piece % 3, Math.floor(piece / 3)];
    const [left, top] = [Math.max(columns[column], trimX), Math.max(rows[row], trimY)];
    const bottom = Math.min(rows[row + 1], trimY + frame.height);
    return {
      ...frame,
      x: frame.x + (frame.rotated ? trimY + frame.height - bottom : left - trimX),
      y: frame.y + (frame.rotated ? left - trimX : top - trimY),
      width: Math.max(0, Math.min(columns[column + 1], trimX + frame.width) - left),
      height: Math.max(0, bottom - top),
      offsetX: left - columns[column],
      offsetY: top - rows[row],
    };
  });
}
