import type { Point } from '../space/shapes.js';

/** How cells lie that are not upright rectangles. The words are Tiled's. */
export interface GridOptions {
  /** `'isometric'` diamonds form one big diamond; `'staggered'` diamonds and hexagons fill a rectangle. */
  readonly orientation: 'isometric' | 'staggered' | 'hexagonal';
  /** Isometric: the x of the top corner of cell 0, 0. By default the layer's left corner is at 0. */
  readonly originX?: number;
  /** Staggered and hexagonal: `'y'`, the default, shifts every other row right, and `'x'` every other column down. */
  readonly staggerAxis?: 'x' | 'y';
  /** Which rows or columns are shifted: `'odd'` by default. */
  readonly staggerIndex?: 'odd' | 'even';
  /** Hexagonal: the length of the two sides that lie along the stagger axis. Half the tile by default. */
  readonly sideLength?: number;
}

/** What `defineGrid` gives, for the `grid` of a layer's tiles. */
export interface GridDefinition extends GridOptions {
  /** The grid for cells of this size, in a layer with so many rows. */
  layOut(tileWidth: number, tileHeight: number, rows: number): Grid;
}

/** The geometry of an isometric, staggered or hexagonal layer. It has no edges, and knows no layer's offset. */
export interface Grid {
  readonly orientation: GridOptions['orientation'];
  /** The corners of a cell, clockwise, from its middle. */
  readonly outline: readonly Point[];
  /** The cell that holds a point. */
  cellAt(x: number, y: number): { column: number; row: number };
  /** The middle of a cell. */
  pointAt(column: number, row: number): Point;
  /** The cells that share a side with this one, and with `diagonal` then those that share only a corner. */
  neighbours(column: number, row: number, diagonal?: boolean): [column: number, row: number][];
  /** The fewest moves from neighbour to neighbour between two cells. */
  distance(from: readonly [number, number], to: readonly [number, number], diagonal?: boolean): number;
}
