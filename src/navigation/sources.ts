import type { CompiledObject } from '../actors/compiled-object.js';
import { TickstageError } from '../base/errors.js';
import type { TileGrid } from '../features/rooms/index.js';
import type { Features } from '../game/features.js';
import { Shape } from '../space/shapes.js';
import type { Graph } from './graph.js';
import { checkCost } from './settings.js';

/** Gives a cell a cost, unless it has a higher one. */
type Raise = (column: number, row: number, cost: number) => void;

/** A tile layer that blocks cells or gives them costs. */
export class TileSource {
  private edits = -1;

  constructor(
    readonly tiles: TileGrid,
    readonly apply: (graph: Graph, raise: Raise) => void,
  ) {}

  get isStale(): boolean {
    return this.edits !== this.tiles.edits;
  }

  markFresh(): void {
    this.edits = this.tiles.edits;
  }
}

/** Blocks with the shapes that block motion. */
export function blockingTiles({ queries }: Features, tiles: TileGrid): TileSource {
  const far = Number.MAX_SAFE_INTEGER;
  return new TileSource(tiles, ({ layout }, raise) => {
    const block = (column: number, row: number): void => raise(column, row, Infinity);
    for (const solid of queries.near({ left: -far, top: -far, right: far, bottom: far }, tiles)) {
      layout.forEachUnder(solid, block);
    }
  });
}

/** Gives each cell the cost of the tile under its middle. A cost of 0 is none. */
function sampled(tiles: TileGrid, costAt: (column: number, row: number) => number): TileSource {
  return new TileSource(tiles, ({ layout }, raise) => {
    const { firstColumn, firstRow, columns, rows } = layout;
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        const { x, y } = layout.middleOf(column, row);
        const under = tiles.cellAt(x, y);
        const cost = costAt(under.column, under.row);
        if (cost > 0) raise(column, row, cost);
      }
    }
  });
}

export function floorTiles(tiles: TileGrid): TileSource {
  return sampled(tiles, (column, row) => (tiles.get(column, row) === 0 ? Infinity : 0));
}

export function costlyTiles(tiles: TileGrid, cost: number | string): TileSource {
  if (typeof cost === 'number') return sampled(tiles, (column, row) => (tiles.get(column, row) === 0 ? 0 : cost));
  return sampled(tiles, (column, row) => {
    const value = tiles.properties(column, row)[cost];
    if (value === undefined) return 0;
    return checkCost(value, `The "${cost}" of tile ${tiles.get(column, row)} in layer "${tiles.name}"`);
  });
}

/** The instances of one object, without its descendants, and the nodes that they cover. */
export class ObjectSource {
  nodes: number[] = [];
  readonly cost: number;
  /** The collision grid hears of every move, so its revision tells when to look again. */
  private bodies: object | undefined;
  private revision = 0;

  constructor(
    private readonly world: Features,
    private readonly kind: CompiledObject,
    cost: number | string,
  ) {
    if (typeof cost === 'string') {
      throw new TickstageError(`The cost of object "${kind.name}" must be a number. Only tiles have properties.`);
    }
    this.cost = cost;
  }

  /** Returns whether it covers other nodes than before. */
  update(graph: Graph): boolean {
    const bodies = this.world.bodies.gridOf(this.kind);
    if (bodies === this.bodies && bodies.revision === this.revision) return false;
    this.bodies = bodies;
    this.revision = bodies.revision;
    const before = this.nodes;
    this.nodes = this.covered(graph);
    return before.length !== this.nodes.length || before.some((node, index) => node !== this.nodes[index]);
  }

  private covered(graph: Graph): number[] {
    const nodes: number[] = [];
    const shape = new Shape();
    const cover = (column: number, row: number): void => {
      const node = graph.nodeOf(column, row);
      if (node >= 0) nodes.push(node);
    };
    for (const me of this.world.runtime.population.of(this.kind.definition).items) {
      if (me.kind !== this.kind || !me.active) continue;
      if (me.shapeAt(me.x, me.y, shape)) graph.layout.forEachUnder(shape, cover);
      else cover(...graph.layout.cellAt(me.x, me.y));
    }
    return nodes;
  }
}
