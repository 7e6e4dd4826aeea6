import type { Grid, GridOptions } from '../../../api/grid.js';
import { TickstageError } from '../../../base/errors.js';
import type { Box, Point } from '../../../space/shapes.js';
import { SQUARE_MOVES, squareDistance } from './isometric-grid.js';
import { type Cell, type CellVisitor, LayerGrid } from './layer-grid.js';

/** In half cells along a line, and in lines. */
const DIAMOND_MOVES = SQUARE_MOVES.map(([a, b]): Cell => [a - b, a + b]);
const HEXAGON_MOVES: readonly Cell[] = [...DIAMOND_MOVES.slice(0, 4), [2, 0], [-2, 0]];

/**
 * Hexagons in lines, of which every other is shifted by half a cell. A staggered diamond is a hexagon with two sides
 * of no length. The lines are rows or columns; `turned` swaps the axes so that the sums here can take them for rows.
 */
export class StaggeredGrid extends LayerGrid {
  readonly orientation: Grid['orientation'];
  readonly outline: readonly Point[];
  private readonly inColumns: boolean;
  private readonly shiftedParity: number;
  private readonly width: number;
  private readonly height: number;
  /** How far a cell's tip reaches between the cells of the line before. */
  private readonly tip: number;
  /** From one line to the next. */
  private readonly pitch: number;

  constructor(tileWidth: number, tileHeight: number, options: GridOptions) {
    super();
    this.orientation = options.orientation;
    this.inColumns = options.staggerAxis === 'x';
    this.shiftedParity = options.staggerIndex === 'even' ? 0 : 1;
    // Tiled rounds down so, which keeps every cell on whole pixels.
    [this.width, this.height] = this.turned(tileWidth & ~1, tileHeight & ~1);
    const side = this.orientation === 'hexagonal' ? (options.sideLength ?? this.height / 2) : 0;
    const [, most] = this.turned(tileWidth, tileHeight);
    if (side > most || this.width * this.height === 0) {
      throw new TickstageError(
        `Tiles of ${tileWidth}×${tileHeight} are too small for a ${this.orientation} grid with sides of ${side}.`,
      );
    }
    this.tip = Math.max(0, Math.floor((this.height - side) / 2));
    this.pitch = this.tip + side;
    // The shape that fills the plane. With an odd side it ends a pixel above the tile's bottom.
    const [half, top] = [this.width / 2, -this.height / 2];
    const down = side > 0 ? [top + this.tip, top + this.pitch] : [0];
    const corners = [
      [0, top],
      ...down.map((y) => [half, y]),
      [0, top + this.pitch + this.tip],
      ...down.toReversed().map((y) => [-half, y]),
    ].map(([x, y]) => (this.inColumns ? { x: y, y: x } : { x, y }));
    this.outline = this.inColumns ? corners.reverse() : corners;
  }

  cellAt(x: number, y: number): { column: number; row: number } {
    const { width, pitch, tip } = this;
    const [along, down] = this.turned(x, y);
    const placeIn = (line: number): number => along / width - this.shift(line) / 2;
    let line = Math.floor(down / pitch);
    const fromMiddle = Math.abs(placeIn(line) - Math.floor(placeIn(line)) - 0.5);
    if (down - line * pitch < 2 * fromMiddle * tip) line--;
    const [column, row] = this.turned(Math.floor(placeIn(line)), line);
    return { column, row };
  }

  pointAt(column: number, row: number): Point {
    const [halves, line] = this.inHalves(column, row);
    const [x, y] = this.turned(((halves + 1) * this.width) / 2, line * this.pitch + this.height / 2);
    return { x, y };
  }

  neighbours(column: number, row: number, diagonal?: boolean): [number, number][] {
    const [halves, line] = this.inHalves(column, row);
    const moves = this.orientation === 'hexagonal' ? HEXAGON_MOVES : DIAMOND_MOVES.slice(0, diagonal ? 8 : 4);
    return moves.map(([along, down]) => this.turned((halves + along - this.shift(line + down)) / 2, line + down));
  }

  distance(from: Cell, to: Cell, diagonal?: boolean): number {
    const [a, b] = [this.inHalves(...from), this.inHalves(...to)];
    const [along, down] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
    if (this.orientation === 'hexagonal') return down + Math.max(0, (along - down) / 2);
    return squareDistance((down + along) / 2, (down - along) / 2, diagonal);
  }

  protected forEachIn(box: Box, cells: Box, visit: CellVisitor): void {
    const { width, height, pitch, inColumns } = this;
    const [start, top] = this.turned(box.left, box.top);
    const [end, bottom] = this.turned(box.right, box.bottom);
    const [leastPlace, leastLine] = this.turned(cells.left, cells.top);
    const [endPlace, endLine] = this.turned(cells.right, cells.bottom);
    const firstLine = Math.max(leastLine, Math.ceil((top - height) / pitch));
    const lastLine = Math.min(endLine - 1, Math.floor(bottom / pitch));
    const first = Math.max(leastPlace, Math.ceil(start / width - 1.5));
    const last = Math.min(endPlace - 1, Math.floor(end / width));
    if (!inColumns) {
      for (let row = firstLine; row <= lastLine; row++) {
        for (let column = first; column <= last; column++) {
          visit(column, row, (column + this.shift(row) / 2) * width, row * pitch + height);
        }
      }
      return;
    }
    // The shifted cells of a row are lower, and so in front of the others.
    for (let row = first; row <= last; row++) {
      for (let shift = 0; shift < 2; shift++) {
        for (let column = firstLine + (this.shift(firstLine) ^ shift); column <= lastLine; column += 2) {
          visit(column, row, column * pitch, (row + 1 + shift / 2) * width);
        }
      }
    }
  }

  /** 1 for a shifted line, else 0. */
  private shift(line: number): number {
    return (line & 1) === this.shiftedParity ? 1 : 0;
  }

  private inHalves(column: number, row: number): [halves: number, line: number] {
    const [place, line] = this.turned(column, row);
    return [2 * place + this.shift(line), line];
  }

  private turned(x: number, y: number): [number, number] {
    return this.inColumns ? [y, x] : [x, y];
  }
}
