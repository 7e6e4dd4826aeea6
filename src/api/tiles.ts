import type { Mask, Point } from '../space/shapes.js';
import type { Fields } from './game-types.js';
import type { Grid, GridDefinition } from './grid.js';

/** What is special about one tile of a set. */
export interface TileDefinition {
  /** A sprite of its own, in place of the set's frame. */
  readonly sprite?: string;
  /** What blocks movement, from the tile's top left corner. */
  readonly boxes?: readonly {
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
  }[];
  /** Like `boxes`, but of any mask: slopes are `{ points }`. */
  readonly shapes?: readonly Mask[];
  /** It stops only what comes down on it from above. As its layer by default. */
  readonly oneWay?: boolean;
  /** Tiles of the same set that it shows in turn, each for so many milliseconds. */
  readonly animation?: readonly { readonly tile: number; readonly duration: number }[];
  readonly properties?: Readonly<Fields>;
}

/** Tiles that are the frames of one sprite. */
export interface TileSetDefinition {
  readonly sprite?: string;
  /** The number that cells use for its tile 0: 1 by default. */
  readonly firstId?: number;
  /** Shifts where its tiles are drawn. */
  readonly offset?: readonly [x: number, y: number];
  readonly tiles?: Readonly<Record<number, TileDefinition>>;
}

/** The tiles of a layer. */
export interface TilesDefinition {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  /** Row by row: 0 for none, else a tile's number, with Tiled's flip flags in its top bits. */
  readonly cells: ArrayLike<number>;
  /** The column and row of the first cell, for a map that reaches left of or above the origin. */
  readonly start?: readonly [column: number, row: number];
  readonly sets: readonly TileSetDefinition[];
  /** From `defineGrid`, for cells that are not upright rectangles. */
  readonly grid?: GridDefinition;
  /** Added to the y by which its tiles sort, so that a raised layer can sort with the one that it stands on. */
  readonly sortShift?: number;
  /** The order in which rectangular tiles are drawn, which shows where they overlap: `'right-down'` by default. */
  readonly order?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** What blocks: each whole tile, or only the tiles' `boxes` and `shapes`. By default those if it has any, else the tile. */
  readonly blocks?: 'tiles' | 'boxes';
  /** Its tiles stop only what comes down on them from above. */
  readonly oneWay?: boolean;
}

/** A tile layer of the current room. Changes last as long as the room, and are saved. */
export interface TileLayer {
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly rows: number;
  /** The shape and neighbours of its cells, unless they are upright rectangles. */
  readonly grid: Grid | undefined;
  /** The tile's number, without flips; 0 for none, also outside the layer. */
  get(column: number, row: number): number;
  set(column: number, row: number, tile: number, flips?: { x?: boolean; y?: boolean; diagonal?: boolean }): void;
  /** The cell that holds a point of the room. */
  cellAt(x: number, y: number): { column: number; row: number };
  /** The point of the room in the middle of a cell. */
  pointAt(column: number, row: number): Point;
  /** The `properties` of the tile in a cell. */
  properties(column: number, row: number): Readonly<Fields>;
}
