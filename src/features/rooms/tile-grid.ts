import type { Fields } from '../../api/game-types.js';
import type { TileDefinition, TileLayer, TilesDefinition } from '../../api/tiles.js';
import { finite, whole } from '../../base/checks.js';
import type { Copier } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { Block } from '../../space/beside.js';
import type { Box, Point, Shape } from '../../space/shapes.js';
import type { LayerGrid } from './grids/layer-grid.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID, type TileSets } from './tile-sets.js';

/** `clamp` for whole numbers. It keeps a loop over cells in integers. */
function within(value: number, least: number, most: number): number {
  return value < least ? least : value > most ? most : value | 0;
}

/** One tile layer of a room: its cells, which a game can change, and the boxes that they block with. */
export class TileGrid implements TileLayer {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly rows: number;
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly grid: LayerGrid | undefined;
  /** The definition's own cells until the first change, for games share definitions. */
  cells: ArrayLike<number>;
  /** The cells that differ from the definition, by index. */
  readonly changes = new Map<number, number>();
  /** A copy of `changes`, which snapshots share until the next change. */
  private copied: ReadonlyMap<number, number> | null = null;
  /** How often a cell has changed. */
  edits = 0;
  /** It is upright, and its tiles' edges are whole numbers, so that they meet without rounding. */
  private readonly isOnPixels: boolean;
  /** Any tile of its sets `isWhole`, so none need be looked up. */
  private readonly isAllWhole: boolean;
  private readonly span = { fromColumn: 0, toColumn: 0, fromRow: 0, toRow: 0 };

  constructor(
    readonly name: string,
    private readonly definition: TilesDefinition,
    readonly sets: TileSets,
    readonly x: number,
    readonly y: number,
  ) {
    this.tileWidth = definition.tileWidth;
    this.tileHeight = definition.tileHeight;
    this.columns = definition.columns;
    this.rows = definition.cells.length / definition.columns;
    [this.firstColumn, this.firstRow] = definition.start ?? [0, 0];
    this.cells = definition.cells;
    this.grid = definition.grid?.layOut(this.tileWidth, this.tileHeight, this.rows) as LayerGrid | undefined;
    this.isOnPixels = !this.grid && [x, y, this.tileWidth, this.tileHeight].every(Number.isInteger);
    const special = definition.sets.flatMap(({ tiles = {} }) => Object.values(tiles));
    this.isAllWhole = [{}, ...special].every((tile) => this.isWhole(tile));
  }

  get(column: number, row: number): number {
    return (this.cells[this.indexOf(column, row)] ?? 0) & TILE_ID;
  }

  set(column: number, row: number, tile: number, { x, y, diagonal }: Parameters<TileLayer['set']>[3] = {}): void {
    const flips = (x ? FLIP_X : 0) + (y ? FLIP_Y : 0) + (diagonal ? FLIP_DIAGONAL : 0);
    this.change(column, row, whole(tile, 'A tile') === 0 ? 0 : (tile | flips) >>> 0);
  }

  /** Column, row and cell of each change, in the order of the cells. */
  listChanges(): [column: number, row: number, cell: number][] {
    const { columns, firstColumn, firstRow } = this;
    const changes = [...this.changes].sort(([a], [b]) => a - b);
    return changes.map(([index, cell]) => [
      firstColumn + (index % columns),
      firstRow + Math.floor(index / columns),
      cell,
    ]);
  }

  change(column: number, row: number, cell: number): void {
    const index = this.indexOf(column, row);
    if (index < 0) throw new TickstageError(`Layer "${this.name}" has no cell at column ${column}, row ${row}.`);
    if (cell !== 0) this.sets.tile(cell & TILE_ID);
    this.put(index, cell);
  }

  copyChanges(copier: Copier): ReadonlyMap<number, number> {
    this.copied ??= copier.copy(this.changes);
    return this.copied;
  }

  /** Touches only the cells that differ. */
  restoreChanges(changes: ReadonlyMap<number, number>): void {
    if (changes === this.copied) return;
    for (const index of this.changes.keys())
      if (!changes.has(index)) this.put(index, this.definition.cells[index] >>> 0);
    for (const [index, cell] of changes) if (this.changes.get(index) !== cell) this.put(index, cell);
    this.copied = changes;
  }

  private put(index: number, cell: number): void {
    this.copied = null;
    if (this.cells === this.definition.cells) this.cells = Uint32Array.from(this.cells);
    if (cell !== this.cells[index]) this.edits++;
    (this.cells as Uint32Array)[index] = cell;
    if (cell === this.definition.cells[index] >>> 0) this.changes.delete(index);
    else this.changes.set(index, cell);
  }

  cellAt(x: number, y: number): { column: number; row: number } {
    finite(x + y, 'The point of cellAt');
    if (this.grid) return this.grid.cellAt(x - this.x, y - this.y);
    return { column: Math.floor((x - this.x) / this.tileWidth), row: Math.floor((y - this.y) / this.tileHeight) };
  }

  pointAt(column: number, row: number): Point {
    finite(column + row, 'The cell of pointAt');
    const { x, y } = this.grid?.pointAt(column, row) ?? {
      x: (column + 0.5) * this.tileWidth,
      y: (row + 0.5) * this.tileHeight,
    };
    return { x: x + this.x, y: y + this.y };
  }

  properties(column: number, row: number): Readonly<Fields> {
    const id = this.get(column, row);
    return (id !== 0 && this.sets.tile(id).definition.properties) || {};
  }

  /** Calls `visit` for each filled cell whose tile may reach into the box, with the cell's bottom left corner. */
  forEachNear(box: Box, visit: (cell: number, left: number, bottom: number) => void): void {
    if (this.grid) {
      this.grid.forEachNear(this, box, visit);
      return;
    }
    const { tileWidth, tileHeight, columns, cells } = this;
    const left = this.x + this.firstColumn * tileWidth;
    const top = this.y + this.firstRow * tileHeight;
    const { fromColumn, toColumn, fromRow, toRow } = this.spanOf(box);
    const { order } = this.definition;
    const upwards = order === 'right-up' || order === 'left-up';
    const leftwards = order === 'left-down' || order === 'left-up';
    for (let down = fromRow; down <= toRow; down++) {
      const row = upwards ? fromRow + toRow - down : down;
      for (let across = fromColumn; across <= toColumn; across++) {
        const column = leftwards ? fromColumn + toColumn - across : across;
        const cell = cells[row * columns + column];
        if (cell !== 0) visit(cell, left + column * tileWidth, top + (row + 1) * tileHeight);
      }
    }
  }

  /** No cell is farther than this from the room's origin on either axis, whatever the grid. */
  get reach(): number {
    const cells = this.columns + this.rows + Math.abs(this.firstColumn) + Math.abs(this.firstRow);
    return cells * Math.max(this.tileWidth, this.tileHeight) + Math.abs(this.x) + Math.abs(this.y);
  }

  /** Calls `visit` for each box that a tile near `near` blocks with. With `shape`, what blocks is that, in the box. */
  forEachBox(
    near: Box,
    visit: (left: number, top: number, right: number, bottom: number, oneWay: boolean, shape?: Shape) => void,
  ): void {
    const { blocks, oneWay: byDefault = false } = this.definition;
    const whole = this.grid?.wholeTile;
    this.forEachNear(near, (cell, left, bottom) => {
      const { oneWay = byDefault, boxes, shapes } = this.sets.tile(cell & TILE_ID).definition;
      if (blocks !== 'tiles' && (boxes || shapes))
        for (const each of this.grid?.shapesOf(this.sets, cell) ?? this.sets.shapesOf(cell))
          visit(left + each.left, bottom + each.top, left + each.right, bottom + each.bottom, oneWay, each);
      else if (blocks !== 'boxes')
        visit(
          left,
          bottom + (whole?.top ?? -this.tileHeight),
          left + (whole?.right ?? this.tileWidth),
          bottom + (whole?.bottom ?? 0),
          oneWay,
          whole,
        );
    });
  }

  /** Whether `forEachBox` would visit nothing. */
  isClear(box: Box): boolean {
    if (this.grid) return !this.hasBoxes(box);
    const { columns, cells } = this;
    const { fromColumn, toColumn, fromRow, toRow } = this.spanOf(box);
    let any = 0;
    // Most boxes span one or two cells each way. The processor would often guess wrong where such short loops end.
    if (((toColumn - fromColumn) | (toRow - fromRow)) >>> 1 === 0) {
      const top = fromRow * columns;
      const bottom = toRow * columns;
      any = cells[top + fromColumn] | cells[top + toColumn] | cells[bottom + fromColumn] | cells[bottom + toColumn];
    } else {
      for (let row = fromRow; row <= toRow && any === 0; row++)
        for (let column = fromColumn; column <= toColumn; column++) any |= cells[row * columns + column];
    }
    return any === 0 || (!this.isAllWhole && !this.hasBoxes(box));
  }

  /** If `forEachBox` would visit just whole tiles that fill a box and block from all sides, that box is put in `block`. */
  findBlock(box: Box, block: Block): boolean {
    const { tileWidth, tileHeight, columns, cells } = this;
    if (!this.isOnPixels) return false;
    const { fromColumn, toColumn, fromRow, toRow } = this.spanOf(box);
    let count = 0;
    let left = toColumn;
    let top = toRow;
    let right = 0;
    let bottom = 0;
    for (let row = fromRow; row <= toRow; row++) {
      for (let column = fromColumn; column <= toColumn; column++) {
        const cell = cells[row * columns + column];
        if (cell === 0) continue;
        if (!this.isAllWhole && !this.isWhole(this.sets.tile(cell & TILE_ID).definition)) return false;
        count++;
        left = Math.min(left, column);
        top = Math.min(top, row);
        right = Math.max(right, column + 1);
        bottom = row + 1;
      }
    }
    if (count === 0 || count !== (right - left) * (bottom - top)) return false;
    block.left = this.x + (this.firstColumn + left) * tileWidth;
    block.top = this.y + (this.firstRow + top) * tileHeight;
    block.right = block.left + (right - left) * tileWidth;
    block.bottom = block.top + (bottom - top) * tileHeight;
    block.tileWidth = tileWidth;
    block.tileHeight = tileHeight;
    return true;
  }

  /** Whether a tile blocks with all of its cell, from every side. */
  private isWhole({ oneWay = this.definition.oneWay, boxes, shapes }: TileDefinition): boolean {
    const { blocks } = this.definition;
    return !oneWay && (blocks === 'tiles' || !(blocks === 'boxes' || boxes || shapes));
  }

  private hasBoxes(box: Box): boolean {
    let count = 0;
    this.forEachBox(box, () => count++);
    return count > 0;
  }

  /** The upright cells whose tiles may reach into a box, counted from the layer's first. Good until the next call. */
  private spanOf(box: Box): TileGrid['span'] {
    const { tileWidth, tileHeight, columns, rows, span } = this;
    const left = this.x + this.firstColumn * tileWidth;
    const top = this.y + this.firstRow * tileHeight;
    const margin = this.sets.overhang;
    span.fromColumn = within(Math.ceil((box.left - margin - left) / tileWidth) - 1, 0, columns);
    span.toColumn = within(Math.floor((box.right + margin - left) / tileWidth), -1, columns - 1);
    span.fromRow = within(Math.ceil((box.top - margin - top) / tileHeight) - 1, 0, rows);
    span.toRow = within(Math.floor((box.bottom + margin - top) / tileHeight), -1, rows - 1);
    return span;
  }

  /** −1 outside the layer. */
  private indexOf(column: number, row: number): number {
    const [across, down] = [column - this.firstColumn, row - this.firstRow];
    const inside = across >= 0 && across < this.columns && down >= 0 && down < this.rows;
    return inside && Number.isInteger(across) && Number.isInteger(down) ? down * this.columns + across : -1;
  }
}
