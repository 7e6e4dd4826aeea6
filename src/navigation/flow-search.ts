import FlatQueue from 'flatqueue';
import type { Graph } from './graph.js';
import { ROUNDING } from './search.js';

/** A grid keeps searches for this many nodes in all, at 13 bytes a node, but for 4 to 64 goals. */
const KEPT_NODES = 1 << 20;
const [NO, YES] = [1, 2];

/**
 * Dijkstra's search backward from some goals. It goes only as far as anybody has asked, and answers only from
 * final costs, so that no answer depends on who asked before.
 */
export class FlowSearch {
  private readonly queue = new FlatQueue<number>();
  private readonly costs: Float64Array;
  /** Each of these two holds 0 until it is worked out. */
  private readonly nexts: Int32Array;
  private readonly straight: Uint8Array;

  constructor(
    private readonly graph: Graph,
    readonly goals: readonly number[],
  ) {
    this.costs = new Float64Array(graph.size).fill(Infinity);
    this.nexts = new Int32Array(graph.size);
    this.straight = new Uint8Array(graph.size);
    for (const goal of goals) {
      this.costs[goal] = 0;
      this.queue.push(goal, 0);
    }
  }

  cost(node: number): number {
    const { queue, costs } = this;
    while (queue.length > 0 && (queue.peekValue() as number) <= costs[node]) {
      const cost = queue.peekValue() as number;
      const nearest = queue.pop() as number;
      if (cost === costs[nearest]) this.expand(nearest);
    }
    return costs[node];
  }

  /** −1 at a goal, or without a way. Of equally good steps it takes the layout's first. */
  next(node: number): number {
    this.nexts[node] ||= this.findNext(node);
    return this.nexts[node];
  }

  /** Whether heading straight for the only goal is as good as any way from here, and brushes no obstacle. */
  isStraight(node: number): boolean {
    return (this.straight[node] || this.noteStraight(node)) === YES;
  }

  /** Apart, so that `isStraight` is small enough to be inlined. */
  private noteStraight(node: number): number {
    this.straight[node] = this.findStraight(node) ? YES : NO;
    return this.straight[node];
  }

  /** A blocked goal can be entered, as a cell of cost 1. */
  private entering(node: number): number {
    const cost = this.graph.costOf(node);
    return cost === Infinity && this.costs[node] === 0 ? 1 : cost;
  }

  /** A blocked cell gets a cost too, for whoever stands in it, but no way leads through it. */
  private expand(node: number): void {
    const { graph, costs } = this;
    const entering = this.entering(node);
    for (const edge of graph.edgesOf(node)) {
      const from = node + edge.by;
      const cost = costs[node] + edge.length * entering;
      if (cost >= costs[from] || !graph.allows(node, edge)) continue;
      costs[from] = cost;
      if (graph.costs[from] < Infinity) this.queue.push(from, cost);
    }
  }

  private findNext(node: number): number {
    const { graph, costs } = this;
    const cost = this.cost(node);
    if (cost === 0 || cost === Infinity) return -1;
    for (const edge of graph.edgesOf(node)) {
      const next = node + edge.by;
      const isBest = costs[next] < cost && costs[next] + edge.length * this.entering(next) <= cost * ROUNDING;
      if (isBest && graph.allows(node, edge)) return next;
    }
    return -1;
  }

  private findStraight(node: number): boolean {
    const { graph, goals } = this;
    if (goals.length > 1) return false;
    const estimate = graph.estimate(node, goals[0]);
    if (this.cost(node) > estimate * ROUNDING) return false;
    return graph.edgesOf(node).every(({ by }) => {
      const left = graph.estimate(node + by, goals[0]);
      return graph.costs[node + by] < Infinity && (left >= estimate || this.cost(node + by) <= left * ROUNDING);
    });
  }
}

/** The searches of one grid, by their goals. Those that have gone unused longest are dropped. */
export class FlowSearches {
  private readonly searches = new Map<number | string, FlowSearch>();
  private last: FlowSearch | undefined;

  constructor(private readonly graph: Graph) {}

  to(goals: number | readonly number[]): FlowSearch {
    const { searches, graph, last } = this;
    if (last?.goals.length === 1 && last.goals[0] === goals) return last;
    const isOne = typeof goals === 'number';
    const key = isOne ? goals : goals.join();
    const search = searches.get(key) ?? new FlowSearch(graph, isOne ? [goals] : goals);
    searches.delete(key);
    searches.set(key, search);
    const [oldest] = searches.keys();
    if (searches.size > Math.min(Math.max(KEPT_NODES / graph.size, 4), 64)) searches.delete(oldest);
    this.last = search;
    return search;
  }

  clear(): void {
    this.searches.clear();
    this.last = undefined;
  }
}
