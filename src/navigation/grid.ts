import { notNegative, onlyKeys, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { Features } from '../game/features.js';
import type { Point } from '../space/shapes.js';
import { Field } from './flow-field.js';
import { cellOf, findNode, nodeOf } from './places.js';
import type { Settings } from './settings.js';
import { Terrain } from './terrain.js';
import type { Cell, FlowField, NavigationGrid, Place, Reached, SearchOptions } from './types.js';

/** `NavigationGrid` documents each member. This checks calls, and hands them to the current room's terrain. */
export class Grid implements NavigationGrid {
  private known: Terrain | undefined;

  constructor(
    private readonly world: Features,
    readonly settings: Settings,
  ) {}

  get columns(): number {
    return this.inRoom().graph.layout.columns;
  }

  get rows(): number {
    return this.inRoom().graph.layout.rows;
  }

  has(place: Place): boolean {
    return findNode(this.inRoom().graph, place, 'The place of grid.has') >= 0;
  }

  cellAt(point: Readonly<Point>): Cell {
    return cellOf(this.inRoom().graph, point, 'The point of grid.cellAt');
  }

  pointOf(cell: Cell): Point {
    const { graph } = this.inRoom();
    return graph.layout.middleOf(...cellOf(graph, cell, 'The cell of grid.pointOf'));
  }

  pointsOf(cells: readonly Cell[]): [number, number][] {
    if (!Array.isArray(cells)) {
      throw new TickstageError(`grid.pointsOf needs an array of cells, but got ${cells}. Was there no path?`);
    }
    return cells.map((cell) => this.pointOf(cell)).map(({ x, y }) => [x, y]);
  }

  cost(place: Place): number {
    const { graph } = this.terrain();
    const node = findNode(graph, place, 'The place of grid.cost');
    return node < 0 ? Infinity : graph.costOf(node);
  }

  path(from: Place, to: Place, options: SearchOptions = {}): Cell[] | undefined {
    onlyKeys(options, ['maxNodes', 'nearest'], 'grid.path');
    const { maxNodes = Infinity, nearest = false } = options;
    if (maxNodes !== Infinity) whole(maxNodes, 'The "maxNodes" of a path', 1);
    const { graph, search } = this.terrain();
    const start = nodeOf(graph, from, 'The start of a path');
    return search.path(start, nodeOf(graph, to, 'The goal of a path'), maxNodes, nearest);
  }

  reach(from: Place, cost: number): Reached[] {
    if (cost !== Infinity) notNegative(cost, 'The cost of grid.reach');
    const { graph, search } = this.terrain();
    return search.reach(nodeOf(graph, from, 'The start of grid.reach'), cost);
  }

  lineOfSight(from: Place, to: Place): boolean {
    const { graph } = this.terrain();
    const start = graph.cellOf(nodeOf(graph, from, 'The start of a line of sight'));
    const end = graph.cellOf(nodeOf(graph, to, 'The end of a line of sight'));
    return graph.layout.sees(start, end, (column, row) => graph.costs[graph.nodeOf(column, row)] < Infinity);
  }

  flowField(goal: Place | readonly Place[]): FlowField {
    return new Field(this, goal);
  }

  /** With the costs as they are now. */
  terrain(): Terrain {
    const terrain = this.inRoom();
    terrain.update();
    return terrain;
  }

  /** Its costs may be stale. */
  inRoom(): Terrain {
    if (!this.known?.isCurrent) this.known = new Terrain(this.world, this.settings);
    return this.known;
  }
}
