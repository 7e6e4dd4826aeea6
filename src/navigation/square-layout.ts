import { overlaps, type Point, Shape } from '../space/shapes.js';
import type { Layout, Step } from './layout.js';
import type { Cell } from './types.js';

// biome-ignore format: a table
const STEPS: readonly Step[] = [
  { by: [1, 0] }, { by: [0, 1] }, { by: [-1, 0] }, { by: [0, -1] },
  { by: [1, 1], sides: [[1, 0], [0, 1]] },
  { by: [-1, 1], sides: [[-1, 0], [0, 1]] },
  { by: [-1, -1], sides: [[-1, 0], [0, -1]] },
  { by: [1, -1], sides: [[1, 0], [0, -1]] },
];

/** The size and place of upright cells, as a tile layer gives them. */
export interface Lattice extends Pick<Layout, 'firstColumn' | 'firstRow' | 'columns' | 'rows'>, Readonly<Point> {
  readonly tileWidth: number;
  readonly tileHeight: number;
}

/** Upright rectangles in rows and columns. */
export class SquareLayout implements Layout {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;

  constructor(private readonly lattice: Lattice) {
    this.firstColumn = lattice.firstColumn;
    this.firstRow = lattice.firstRow;
    this.columns = lattice.columns;
    this.rows = lattice.rows;
  }

  steps(): readonly Step[] {
    return STEPS;
  }

  distance(column: number, row: number, toColumn: number, toRow: number, diagonalCost: number): number {
    const across = Math.abs(toColumn - column);
    const down = Math.abs(toRow - row);
    return across + down + (diagonalCost - 2) * Math.min(across, down);
  }

  cellAt(x: number, y: number): Cell {
    const { lattice } = this;
    return [Math.floor((x - lattice.x) / lattice.tileWidth), Math.floor((y - lattice.y) / lattice.tileHeight)];
  }

  middleOf(column: number, row: number): Point {
    const { x, y, tileWidth, tileHeight } = this.lattice;
    return { x: x + (column + 0.5) * tileWidth, y: y + (row + 0.5) * tileHeight };
  }

  forEachUnder(shape: Shape, visit: (column: number, row: number) => void): void {
    const { x, y, tileWidth, tileHeight } = this.lattice;
    const [left, top] = this.cellAt(shape.left, shape.top);
    const [right, bottom] = this.cellAt(shape.right, shape.bottom);
    const lastColumn = Math.min(right, this.firstColumn + this.columns - 1);
    const lastRow = Math.min(bottom, this.firstRow + this.rows - 1);
    const cell = new Shape();
    for (let row = Math.max(top, this.firstRow); row <= lastRow; row++) {
      for (let column = Math.max(left, this.firstColumn); column <= lastColumn; column++) {
        cell.set(
          x + column * tileWidth,
          y + row * tileHeight,
          x + (column + 1) * tileWidth,
          y + (row + 1) * tileHeight,
        );
        if (overlaps(cell, shape)) visit(column, row);
      }
    }
  }

  sees([column, row]: Cell, [toColumn, toRow]: Cell, isClear: (column: number, row: number) => boolean): boolean {
    const [across, down] = [Math.abs(toColumn - column), Math.abs(toRow - row)];
    const [right, below] = [Math.sign(toColumn - column), Math.sign(toRow - row)];
    for (let i = 0, j = 0; i < across || j < down; ) {
      if ((i > 0 || j > 0) && !isClear(column + i * right, row + j * below)) return false;
      // Which edge the line crosses next, in whole numbers. At 0 it is both: a corner.
      const order = (2 * i + 1) * down - (2 * j + 1) * across;
      const isShut =
        order === 0 &&
        !isClear(column + (i + 1) * right, row + j * below) &&
        !isClear(column + i * right, row + (j + 1) * below);
      if (isShut) return false;
      if (order <= 0) i++;
      if (order >= 0) j++;
    }
    return true;
  }
}
