import type { Point, Shape } from '../space/shapes.js';
import type { Cell } from './types.js';

/** From a cell to a neighbour, in columns and rows. Neither may be more than 2. */
export interface Step {
  readonly by: Cell;
  /** For a step across a corner: the steps to the two cells beside it. */
  readonly sides?: readonly [Cell, Cell];
}

/** The shape of a grid's cells: which are neighbours, and where they lie. Nothing else in navigation knows either. */
export interface Layout {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  /** In the order that breaks ties. They may depend only on whether the column and the row are odd. */
  steps(column: number, row: number): readonly Step[];
  /** The cost of the cheapest way over open cells of cost 1. A `diagonalCost` of 2 stands for no diagonals too. */
  distance(column: number, row: number, toColumn: number, toRow: number, diagonalCost: number): number;
  cellAt(x: number, y: number): Cell;
  middleOf(column: number, row: number): Point;
  /** Visits the cells that a mask or a tile's shape blocks. It may visit some that are off the grid. */
  forEachUnder(shape: Shape, visit: (column: number, row: number) => void): void;
  /** Whether the line between two cells' middles meets only clear cells on its way, whichever end it starts from. */
  sees(from: Cell, to: Cell, isClear: (column: number, row: number) => boolean): boolean;
}
