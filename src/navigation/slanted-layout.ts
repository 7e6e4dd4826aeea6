import type { LayerGrid, TileGrid } from '../features/rooms/index.js';
import { overlaps, type Point, Shape } from '../space/shapes.js';
import type { Layout, Step } from './layout.js';
import { SquareLayout } from './square-layout.js';
import type { Cell } from './types.js';

type IsClear = (column: number, row: number) => boolean;

/** Moves a point off the edge between two cells. No edge has this slope. */
const NUDGE = { x: 1e-6, y: Math.SQRT2 * 1e-6 };

/** The diamonds or hexagons of an isometric, staggered or hexagonal tile layer. */
export class SlantedLayout implements Layout {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  /** Diamonds are squares seen from a corner. */
  private readonly squares: SquareLayout;
  /** A cell about its middle, a pixel smaller, so that what only touches its edge does not block it. */
  private readonly inner: Shape;

  constructor(
    private readonly tiles: TileGrid,
    private readonly grid: LayerGrid,
  ) {
    this.firstColumn = tiles.firstColumn;
    this.firstRow = tiles.firstRow;
    this.columns = tiles.columns;
    this.rows = tiles.rows;
    this.squares = new SquareLayout(tiles);
    const scale = Math.max(0.5, 1 - 1 / Math.min(tiles.tileWidth, tiles.tileHeight));
    this.inner = new Shape().place({ points: grid.outline.map(({ x, y }) => [x, y]) }, 0, 0, scale, scale, 0);
  }

  steps(column: number, row: number): readonly Step[] {
    const { grid } = this;
    const beside = grid.neighbours(column, row);
    const stepTo = (cell: Cell): Cell => [cell[0] - column, cell[1] - row];
    return grid.neighbours(column, row, true).map((cell, index) => {
      if (index < beside.length) return { by: stepTo(cell) };
      const [side, otherSide] = beside.filter((each) => grid.distance(each, cell) === 1).map(stepTo);
      return { by: stepTo(cell), sides: [side, otherSide] };
    });
  }

  distance(column: number, row: number, toColumn: number, toRow: number, diagonalCost: number): number {
    const from: Cell = [column, row];
    const to: Cell = [toColumn, toRow];
    const straight = this.grid.distance(from, to);
    // Each diagonal step saves one.
    return straight + (diagonalCost - 2) * (straight - this.grid.distance(from, to, true));
  }

  cellAt(x: number, y: number): Cell {
    const { column, row } = this.tiles.cellAt(x, y);
    return [column, row];
  }

  middleOf(column: number, row: number): Point {
    return this.tiles.pointAt(column, row);
  }

  forEachUnder(shape: Shape, visit: (column: number, row: number) => void): void {
    const { tiles, inner } = this;
    const cell = new Shape();
    this.grid.forEachCell(tiles, shape, 0, (column, row) => {
      const { x, y } = tiles.pointAt(column, row);
      cell.set(x + inner.left, y + inner.top, x + inner.right, y + inner.bottom, false, inner.points);
      if (overlaps(cell, shape)) visit(column, row);
    });
  }

  sees(from: Cell, to: Cell, isClear: IsClear): boolean {
    const { grid } = this;
    const [start, end] = [grid.pointAt(...from), grid.pointAt(...to)];
    const [across, down] = [end.x - start.x, end.y - start.y];
    const clearAt = (x: number, y: number): boolean => {
      const { column, row } = grid.cellAt(start.x + x, start.y + y);
      return isClear(column, row);
    };
    if (grid.orientation !== 'hexagonal') {
      const [halfWidth, halfHeight] = [grid.wholeTile.right / 2, -grid.wholeTile.top / 2];
      const [right, below] = [across / halfWidth, down / halfHeight];
      return this.squares.sees([0, 0], [(below + right) / 2, (below - right) / 2], (column, row) =>
        clearAt((column - row) * halfWidth, (column + row) * halfHeight),
      );
    }
    // One hexagon for each move. Where the line runs between two, either will do.
    const moves = grid.distance(from, to);
    for (let move = 1; move < moves; move++) {
      const [x, y] = [(across * move) / moves, (down * move) / moves];
      if (!clearAt(x + NUDGE.x, y + NUDGE.y) && !clearAt(x - NUDGE.x, y - NUDGE.y)) return false;
    }
    return true;
  }
}
