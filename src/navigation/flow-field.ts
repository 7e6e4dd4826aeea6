import type { AnyInstance } from '../api/instance.js';
import { finite } from '../base/checks.js';
import { length } from '../base/maths.js';
import type { Point } from '../space/shapes.js';
import type { FlowSearch } from './flow-search.js';
import type { Graph } from './graph.js';
import { findNode, isCell, nodeOf } from './places.js';
import type { Terrain } from './terrain.js';
import type { Cell, FlowField, Place } from './types.js';

const GOAL = 'The goal of a flow field';
const START = 'The place in a flow field';

function isList(goal: Place | readonly Place[]): goal is readonly Place[] {
  return Array.isArray(goal) && typeof goal[0] !== 'number';
}

function pointOf({ layout }: Graph, place: Place): Readonly<Point> {
  return isCell(place) ? layout.middleOf(place[0], place[1]) : place;
}

/** A handle that holds only its goal. All with the same goal share one search. */
export class Field implements FlowField {
  /** The node that a goal with an x and a y was in when last asked for. Thousands ask in a row. */
  private readonly last = { graph: null as Graph | null, x: 0, y: 0, node: 0 };

  constructor(
    private readonly grid: { terrain(): Terrain },
    private readonly goal: Place | readonly Place[],
  ) {
    this.searchIn(grid.terrain());
  }

  cost(from: Place): number {
    const terrain = this.grid.terrain();
    const node = findNode(terrain.graph, from, START);
    return node < 0 ? Infinity : this.searchIn(terrain).cost(node);
  }

  next(from: Place): Cell | undefined {
    const terrain = this.grid.terrain();
    const node = findNode(terrain.graph, from, START);
    const next = node < 0 ? -1 : this.searchIn(terrain).next(node);
    return next < 0 ? undefined : terrain.graph.cellOf(next);
  }

  steer(me: AnyInstance, speed: number): boolean {
    finite(speed, 'The speed of steer');
    const terrain = this.grid.terrain();
    const { graph } = terrain;
    const node = findNode(graph, me, 'The instance to steer');
    const search = this.searchIn(terrain);
    const next = node < 0 ? -1 : search.next(node);
    if (next >= 0 && !(graph.hasDiagonals && search.isStraight(node))) {
      // Heading for the middle lines a body up with a gap before it gets there.
      head(me, graph.layout.middleOf(graph.columnOf(next), graph.rowOf(next)), speed, Infinity);
      return true;
    }
    const hasWay = next >= 0 || node < 0 || search.cost(node) === 0;
    const goal = hasWay ? this.nearestGoal(graph, me) : undefined;
    head(me, goal ?? me, speed, 1);
    return goal !== undefined;
  }

  private searchIn({ graph, flows }: Terrain): FlowSearch {
    const { goal, last } = this;
    if (isList(goal)) return flows.to(goal.map((each) => nodeOf(graph, each, GOAL)));
    if (isCell(goal)) return flows.to(nodeOf(graph, goal, GOAL));
    if (last.graph !== graph || last.x !== goal.x || last.y !== goal.y)
      Object.assign(last, { node: nodeOf(graph, goal, GOAL), graph, x: goal.x, y: goal.y });
    return flows.to(last.node);
  }

  /** A goal in the instance's own cell comes first, for another may lie behind a wall. */
  private nearestGoal(graph: Graph, me: AnyInstance): Readonly<Point> | undefined {
    const { goal } = this;
    if (!isList(goal)) return pointOf(graph, goal);
    const here = goal.filter((each) => findNode(graph, each, GOAL) === findNode(graph, me, START));
    const points = (here.length > 0 ? here : goal).map((each) => pointOf(graph, each));
    return points.sort((a, b) => me.distanceTo(a) - me.distanceTo(b))[0];
  }
}

/** Goes at most `most` times the distance in a step. Setting the components spares working out an angle. */
function head(me: AnyInstance, to: Readonly<Point>, speed: number, most: number): void {
  const dx = to.x - me.x;
  const dy = to.y - me.y;
  const distance = length(dx, dy);
  if (distance === 0 || speed === 0) {
    me.speed = 0;
    return;
  }
  const share = Math.min(speed / distance, most);
  me.hSpeed = dx * share;
  me.vSpeed = dy * share;
}
