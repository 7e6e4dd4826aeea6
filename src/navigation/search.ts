import FlatQueue from 'flatqueue';
import type { Graph } from './graph.js';
import type { Cell, Reached } from './types.js';

/** Sums of the same costs in another order differ by less than this factor, and count as equal. */
export const ROUNDING = 1 + 1e-12;

const UNSEEN = 0;
const OPEN = 1;
const CLOSED = 2;

/** `sort` costs more to start than a few nodes cost to insert. */
function sortNodes(nodes: number[]): void {
  if (nodes.length > 64) nodes.sort((a, b) => a - b);
  for (let i = 1; i < nodes.length; i++) {
    const node = nodes[i];
    let at = i;
    for (; at > 0 && nodes[at - 1] > node; at--) nodes[at] = nodes[at - 1];
    nodes[at] = node;
  }
}

/** Searches outward from one cell. It keeps nothing from one search to the next but its memory. */
export class Search {
  private readonly queue = new FlatQueue<number>();
  private status = new Uint8Array(0);
  private spent = new Float64Array(0);
  private cameFrom = new Int32Array(0);
  /** The nodes that the last search has marked. */
  private seen = new Int32Array(0);
  private seenCount = 0;

  constructor(private readonly graph: Graph) {}

  /** A*. Among equally good nodes it takes the one found last, and else the last by row and column. */
  path(start: number, goal: number, maxNodes: number, nearest: boolean): Cell[] | undefined {
    const { graph, queue } = this;
    if (start !== goal && graph.costs[goal] === Infinity && !nearest) return undefined;
    this.begin(start);
    const { status, spent } = this;
    const { costs } = graph;
    // The nodes that are as good as any. Keeping them out of the queue saves time, and fixes their order.
    const ties = [start];
    let bound = graph.estimate(start, goal) * ROUNDING;
    const [toColumn, toRow] = graph.cellOf(goal);
    let best = start;
    let bestEstimate = Infinity;
    for (let budget = maxNodes; budget > 0; ) {
      if (ties.length === 0) {
        if (queue.length === 0) break;
        bound = (queue.peekValue() as number) * ROUNDING;
        while (queue.length > 0 && (queue.peekValue() as number) <= bound) ties.push(queue.pop() as number);
        sortNodes(ties);
      }
      const node = ties.pop() as number;
      if (status[node] === CLOSED) continue;
      if (node === goal) return this.pathTo(goal);
      status[node] = CLOSED;
      budget--;
      if (nearest && graph.estimate(node, goal) * ROUNDING < bestEstimate) {
        best = node;
        bestEstimate = graph.estimate(node, goal);
      }
      const column = graph.columnOf(node);
      const row = graph.rowOf(node);
      const edges = graph.edgesAt(column, row);
      for (let i = 0; i < edges.length; i++) {
        const edge = edges[i];
        const next = node + edge.by;
        if (costs[next] === Infinity || status[next] === CLOSED || !graph.allows(node, edge)) continue;
        const cost = spent[node] + edge.length * graph.costOf(next);
        if (!this.improve(next, node, cost)) continue;
        const total = cost + graph.estimateAt(column + edge.across, row + edge.down, toColumn, toRow);
        if (total <= bound) ties.push(next);
        else queue.push(next, total);
      }
    }
    return nearest ? this.pathTo(best) : undefined;
  }

  /** Dijkstra's search, as far as the limit. */
  reach(start: number, limit: number): Reached[] {
    const { graph, queue } = this;
    this.begin(start);
    const { status, spent } = this;
    for (let node: number | undefined = start; node !== undefined; node = queue.pop()) {
      if (status[node] === CLOSED) continue;
      status[node] = CLOSED;
      for (const edge of graph.edgesOf(node)) {
        const next = node + edge.by;
        const cost = spent[node] + edge.length * graph.costOf(next);
        if (cost === Infinity || cost > limit * ROUNDING || !graph.allows(node, edge)) continue;
        if (this.improve(next, node, cost, 1)) queue.push(next, cost);
      }
    }
    return [...this.seen.subarray(0, this.seenCount)]
      .sort((a, b) => spent[a] - spent[b] || a - b)
      .map((node) => ({ cell: graph.cellOf(node), cost: spent[node] }));
  }

  private begin(start: number): void {
    const { size } = this.graph;
    // A grid that only serves a flow field needs none of these.
    if (this.status.length === 0) {
      this.status = new Uint8Array(size);
      this.spent = new Float64Array(size);
      this.cameFrom = new Int32Array(size);
      this.seen = new Int32Array(size);
    }
    while (this.seenCount > 0) this.status[this.seen[--this.seenCount]] = UNSEEN;
    this.queue.clear();
    this.improve(start, -1, 0);
  }

  /** Notes a way to a node, and returns true, if it beats the known one by more than this factor. */
  private improve(node: number, from: number, cost: number, margin = ROUNDING): boolean {
    const status = this.status[node];
    if (status === UNSEEN) this.seen[this.seenCount++] = node;
    else if (status === CLOSED || cost * margin >= this.spent[node]) return false;
    this.status[node] = OPEN;
    this.spent[node] = cost;
    this.cameFrom[node] = from;
    return true;
  }

  private pathTo(end: number): Cell[] {
    const cells: Cell[] = [];
    for (let node = end; node >= 0; node = this.cameFrom[node]) cells.push(this.graph.cellOf(node));
    return cells.reverse();
  }
}
