import { TickstageError } from '../base/errors.js';
import type { Features } from '../game/features.js';
import { FlowSearches } from './flow-search.js';
import { Graph } from './graph.js';
import { layoutOfRoom, layoutOfTiles } from './layouts.js';
import { Search } from './search.js';
import type { Settings } from './settings.js';
import { blockingTiles, costlyTiles, floorTiles, ObjectSource, type TileSource } from './sources.js';

/**
 * A grid in one room: its graph, kept equal to the tiles and instances there. It compares revisions at each use, so
 * it is right in mid-step, and a restore that changes no obstacle costs it nothing.
 */
export class Terrain {
  readonly graph: Graph;
  readonly flows: FlowSearches;
  readonly search: Search;
  private readonly room: object;
  private readonly kinds: object;
  private readonly tiles: TileSource[] = [];
  private readonly objects: ObjectSource[] = [];
  /** The nodes that instances have raised, and the cost that each had before. */
  private raised: { nodes: number[]; costs: number[] } = { nodes: [], costs: [] };
  private leastTileCost = 1;

  constructor(
    private readonly world: Features,
    settings: Settings,
  ) {
    const room = world.rooms.current;
    const { floor, blockedBy, costs, cellSize } = settings;
    this.room = room;
    this.kinds = world.runtime.kinds.all;
    if (floor !== undefined) this.tiles.push(floorTiles(room.tiles(floor)));
    for (const name of blockedBy) this.add(name, undefined);
    for (const name of Object.keys(costs).sort()) this.add(name, costs[name]);
    const tiles = this.tiles[0]?.tiles ?? room.layers.find((layer) => layer.tiles)?.tiles;
    const layout = cellSize ? layoutOfRoom(room, cellSize) : tiles && layoutOfTiles(tiles);
    if (!layout) {
      throw new TickstageError(`Room "${room.name}" has no tile layer, so a navigation grid needs a "cellSize".`);
    }
    this.graph = new Graph(layout, settings);
    this.graph.clear();
    this.flows = new FlowSearches(this.graph);
    this.search = new Search(this.graph);
  }

  /** False once the room, or by a hot reload the objects, have been replaced. */
  get isCurrent(): boolean {
    return this.room === this.world.rooms.current && this.kinds === this.world.runtime.kinds.all;
  }

  update(): void {
    let tilesChanged = false;
    let objectsChanged = false;
    for (const source of this.tiles) tilesChanged ||= source.isStale;
    if (tilesChanged) this.applyTiles();
    for (const source of this.objects) objectsChanged = source.update(this.graph) || objectsChanged;
    if (!tilesChanged && !objectsChanged) return;
    this.applyObjects();
    this.flows.clear();
  }

  /** Without a cost it blocks. */
  private add(name: string, cost: number | string | undefined): void {
    const { world } = this;
    const tiles = world.rooms.current.findTiles(name);
    if (tiles) this.tiles.push(cost === undefined ? blockingTiles(world, tiles) : costlyTiles(tiles, cost));
    else {
      for (const kind of world.queries.family(name, 'A navigation grid'))
        this.objects.push(new ObjectSource(world, kind, cost ?? Infinity));
    }
  }

  private applyTiles(): void {
    const { graph } = this;
    graph.clear();
    this.raised = { nodes: [], costs: [] };
    this.leastTileCost = 1;
    for (const source of this.tiles) {
      source.apply(graph, (column, row, cost) => {
        const node = graph.nodeOf(column, row);
        if (node >= 0) graph.costs[node] = Math.max(graph.costs[node], cost);
        this.leastTileCost = Math.min(this.leastTileCost, cost);
      });
    }
    // Only now, so that a bad cost is refused at every use.
    for (const source of this.tiles) source.markFresh();
  }

  private applyObjects(): void {
    const { graph, raised } = this;
    const { costs } = graph;
    while (raised.nodes.length > 0) costs[raised.nodes.pop() as number] = raised.costs.pop() as number;
    graph.leastCost = this.leastTileCost;
    for (const { nodes, cost } of this.objects) {
      if (nodes.length > 0) graph.leastCost = Math.min(graph.leastCost, cost);
      for (const node of nodes) {
        raised.nodes.push(node);
        raised.costs.push(costs[node]);
        costs[node] = Math.max(costs[node], cost);
      }
    }
  }
}
