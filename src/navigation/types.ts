import type { AnyInstance } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import type { TileLayer } from '../api/tiles.js';
import type { Point } from '../space/shapes.js';

/** A cell of a grid, numbered as the cells of its tile layer are. */
export type Cell = readonly [column: number, row: number];

/** A cell, or the cell that holds a point of the room. An instance is such a point. */
export type Place = Cell | Readonly<Point>;

/** An object with its descendants, a tile layer, or the name of either. */
export type Obstacle = ObjectDefinition | TileLayer | string;

/** What `grid` takes. */
export interface GridOptions {
  /** A cell is blocked while a tile or mask of these overlaps it. An instance without a mask blocks where it stands. */
  readonly blockedBy?: Obstacle | readonly Obstacle[];
  /** A tile layer to walk on: its empty cells are blocked. */
  readonly floor?: string;
  /**
   * What entering a cell costs, by the name of a tile layer or object that is there. For a tile layer it can be the
   * name of the tiles' property that holds the cost. The highest counts, and without any it is 1.
   */
  readonly costs?: Readonly<Record<string, number | string>>;
  /**
   * Whether a step may cross a corner. `true`, the default, needs both cells beside it open, `'cutCorners'` one of
   * them, and `'always'` neither.
   */
  readonly diagonal?: boolean | 'cutCorners' | 'always';
  /** A factor from 1 to 2 on the cost of such a step: √2 by default. */
  readonly diagonalCost?: number;
  /** Covers the room with squares of so many pixels. Without it the grid has the cells of a tile layer. */
  readonly cellSize?: number;
}

/** What `grid.path` takes. */
export interface SearchOptions {
  /** Gives up after looking at so many cells. */
  readonly maxNodes?: number;
  /** Where it would find no path, it gives that to the nearest cell that it did reach. */
  readonly nearest?: boolean;
}

/** A cell within reach. */
export interface Reached {
  readonly cell: Cell;
  /** Of the cheapest path to it. */
  readonly cost: number;
}

/** The cheapest way to a goal from every cell. */
export interface FlowField {
  /** The cost of the way from there, or `Infinity` if there is none. */
  cost(from: Place): number;
  /** The cell to go to. There is none at a goal, or without a way. */
  next(from: Place): Cell | undefined;
  /** Sets an instance's velocity along the way, and returns true. Without a way it stops it, and returns false. */
  steer(me: AnyInstance, speed: number): boolean;
}

/** The cells of the current room, as they are at each call. */
export interface NavigationGrid {
  readonly columns: number;
  readonly rows: number;
  /** Whether the place is on the grid. */
  has(place: Place): boolean;
  /** The cell that holds a point, even off the grid. */
  cellAt(point: Readonly<Point>): Cell;
  /** The middle of a cell. */
  pointOf(cell: Cell): Point;
  /** The middles of cells, as `me.startPath` takes them. */
  pointsOf(cells: readonly Cell[]): [x: number, y: number][];
  /** What entering it costs: `Infinity` if it is blocked, or off the grid. */
  cost(place: Place): number;
  /** The cheapest path, both ends included, or undefined. The start may be blocked, as by whoever stands there. */
  path(from: Place, to: Place, options?: SearchOptions): Cell[] | undefined;
  /** The cells that a path of at most this cost leads to, the start included: cheapest first, then row by row. */
  reach(from: Place, cost: number): Reached[];
  /** Whether no blocked cell lies on the line between the middles of two cells. Those two do not count. */
  lineOfSight(from: Place, to: Place): boolean;
  /** The ways to a goal, or to the nearest of several. It follows a goal that moves, and a goal may be blocked. */
  flowField(goal: Place | readonly Place[]): FlowField;
}

/** What `game.plugin(navigation)` gives. */
export interface Navigation {
  /** Equal options give the same grid, so ask wherever you need it. */
  grid(options: GridOptions): NavigationGrid;
}
