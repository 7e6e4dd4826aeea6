import type { Box, Point } from '../../../space/shapes.js';
import { type Cell, type CellVisitor, LayerGrid } from './layer-grid.js';

/** To the four cells that share a side, then to the four that share a corner. */
export const SQUARE_MOVES: readonly Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

export function squareDistance(across: number, down: number, diagonal?: boolean): number {
  return diagonal ? Math.max(Math.abs(across), Math.abs(down)) : Math.abs(across) + Math.abs(down);
}

/** Diamonds whose columns run down to the right, and whose rows run down to the left. */
export class IsometricGrid extends LayerGrid {
  readonly orientation = 'isometric';
  readonly outline: readonly Point[];
  private readonly halfWidth: number;
  private readonly halfHeight: number;

  constructor(
    width: number,
    height: number,
    private readonly originX: number,
  ) {
    super();
    const [x, y] = [width / 2, height / 2];
    this.halfWidth = x;
    this.halfHeight = y;
    this.outline = [
      { x: 0, y: -y },
      { x, y: 0 },
      { x: 0, y },
      { x: -x, y: 0 },
    ];
  }

  cellAt(x: number, y: number): { column: number; row: number } {
    const [across, down] = [(x - this.originX) / this.halfWidth, y / this.halfHeight];
    return { column: Math.floor((down + across) / 2), row: Math.floor((down - across) / 2) };
  }

  pointAt(column: number, row: number): Point {
    return { x: this.originX + (column - row) * this.halfWidth, y: (column + row + 1) * this.halfHeight };
  }

  neighbours(column: number, row: number, diagonal?: boolean): [number, number][] {
    return SQUARE_MOVES.slice(0, diagonal ? 8 : 4).map(([across, down]) => [column + across, row + down]);
  }

  distance(from: Cell, to: Cell, diagonal?: boolean): number {
    return squareDistance(to[0] - from[0], to[1] - from[1], diagonal);
  }

  protected forEachIn(box: Box, cells: Box, visit: CellVisitor): void {
    const { originX, halfWidth, halfHeight } = this;
    // On the screen, column + row counts lines downwards, and column − row counts half tiles to the right.
    const firstLine = Math.max(cells.left + cells.top, Math.ceil(box.top / halfHeight) - 2);
    const lastLine = Math.min(cells.right + cells.bottom - 2, Math.floor(box.bottom / halfHeight));
    const [left, right] = [(box.left - originX) / halfWidth - 1, (box.right - originX) / halfWidth + 1];
    for (let line = firstLine; line <= lastLine; line++) {
      const first = Math.max(cells.left, line - cells.bottom + 1, Math.ceil((line + left) / 2));
      const last = Math.min(cells.right - 1, line - cells.top, Math.floor((line + right) / 2));
      for (let column = first; column <= last; column++) {
        visit(column, line - column, originX + (2 * column - line - 1) * halfWidth, (line + 2) * halfHeight);
      }
    }
  }
}
