import type { Grid } from '../../../api/grid.js';
import { getOrMake } from '../../../base/collections.js';
import { type Box, type Mask, type Point, Shape } from '../../../space/shapes.js';
import { FLIP_DIAGONAL, TILE_ID, type TileSets, TURN_120 } from '../tile-sets.js';

export type Cell = readonly [column: number, row: number];
/** Gets the bottom left corner of the rectangle around the cell. */
export type CellVisitor = (column: number, row: number, left: number, bottom: number) => void;

/** Where a tile layer lies, and what it holds. */
interface PlacedCells extends Readonly<Point> {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly cells: ArrayLike<number>;
  readonly sets: TileSets;
}

/** What a tile layer needs of any grid. It is here, so that a game without grids does not carry it. */
export abstract class LayerGrid implements Grid {
  abstract readonly orientation: Grid['orientation'];
  abstract readonly outline: readonly Point[];
  private whole: Shape | undefined;
  private readonly turnedShapes = new Map<number, readonly Shape[]>();

  abstract cellAt(x: number, y: number): { column: number; row: number };
  abstract pointAt(column: number, row: number): Point;
  abstract neighbours(column: number, row: number, diagonal?: boolean): [number, number][];
  abstract distance(from: Cell, to: Cell, diagonal?: boolean): number;
  /** From back to front, the cells within these columns and rows whose rectangles touch the box. */
  protected abstract forEachIn(box: Box, cells: Box, visit: CellVisitor): void;

  /** The diamond or hexagon of a cell, from its bottom left corner. */
  get wholeTile(): Shape {
    if (this.whole) return this.whole;
    const mask = { points: this.outline.map(({ x, y }) => [x, y] as const) };
    const { left, top } = new Shape().place(mask, 0, 0, 1, 1, 0);
    this.whole = new Shape().place(mask, -left, top, 1, 1, 0);
    return this.whole;
  }

  /** From back to front, the layer's cells that come within `margin` of a box of the room. */
  forEachCell(layer: PlacedCells, box: Box, margin: number, visit: CellVisitor): void {
    const { x, y, firstColumn: left, firstRow: top } = layer;
    this.forEachIn(
      {
        left: box.left - x - margin,
        top: box.top - y - margin,
        right: box.right - x + margin,
        bottom: box.bottom - y + margin,
      },
      { left, top, right: left + layer.columns, bottom: top + layer.rows },
      visit,
    );
  }

  forEachNear(layer: PlacedCells, box: Box, visit: (cell: number, left: number, bottom: number) => void): void {
    const { x, y, firstColumn, firstRow, columns, cells, sets } = layer;
    // A turned tile reaches out of its rectangle, by less than a quarter of its size.
    const turning = this.orientation === 'hexagonal' ? (sets.overhang + layer.tileWidth) / 4 : 0;
    this.forEachCell(layer, box, sets.overhang + turning, (column, row, left, bottom) => {
      const cell = cells[(row - firstRow) * columns + column - firstColumn];
      if (cell !== 0) visit(cell, x + left, y + bottom);
    });
  }

  /** As `sets.shapesOf`, but on a hexagon two of the flags mean turns about the tile's middle. */
  shapesOf(sets: TileSets, cell: number): readonly Shape[] {
    const turn = (cell & FLIP_DIAGONAL ? 60 : 0) + (cell & TURN_120 ? 120 : 0);
    if (this.orientation !== 'hexagonal' || turn === 0) return sets.shapesOf(cell);
    return getOrMake(this.turnedShapes, cell, () => {
      const { set, sprite } = sets.tile(cell & TILE_ID);
      const x = (set.offset?.[0] ?? 0) + sprite.definition.width / 2;
      const y = (set.offset?.[1] ?? 0) - sprite.definition.height / 2;
      const unturned = sets.shapesOf((cell & ~(FLIP_DIAGONAL | TURN_120)) >>> 0);
      return unturned.map((shape) => new Shape().place(maskOf(shape, x, y), x, y, 1, 1, -turn));
    });
  }
}

/** The shape as seen from a point. A box becomes a polygon, which can turn. */
function maskOf({ left, top, right, bottom, round, points }: Shape, x: number, y: number): Mask {
  const [width, height] = [right - left, bottom - top];
  if (round) return { x: left + width / 2 - x, y: top + height / 2 - y, radius: width / 2 };
  return {
    x: left - x,
    y: top - y,
    points: points ?? [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ],
  };
}
