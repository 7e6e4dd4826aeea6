import type { Roster } from '../../actors/roster.js';
import { oldestFirst } from '../../base/collections.js';
import { contains, Shape } from '../../space/shapes.js';
import type { GameInstance } from '../instance/instance.js';
import type { World } from '../world.js';
import type { PointerState } from './input.js';

const EDGES = ['held', 'pressed', 'released'] as const;

function topmostFirst(a: GameInstance, b: GameInstance): number {
  return a.depth - b.depth || (a.sortKey === b.sortKey ? b.id - a.id : b.sortKey - a.sortKey);
}

/** The `input` phase: turns the latched input into events. */
export class InputEvents {
  /** The listeners that the pointer is over. */
  hovered = new Set<GameInstance>();
  private readonly pointable: Roster<GameInstance>;
  private firstNewId = 0;

  constructor(private readonly world: World) {
    this.pointable = world.runtime.population.roster((kind) =>
      [...kind.mentions].some((name) => name.startsWith('pointer.')),
    );
  }

  runPhase(): void {
    const { input, runtime } = this.world;
    this.firstNewId = runtime.population.nextId;
    for (const edge of EDGES) {
      for (const action of input.actions.keys()) {
        if (!input[edge](action)) continue;
        const event = { type: `${edge}.${action}` };
        for (const me of runtime.population.hearing(event.type).active()) {
          // Asked again for each, because a handler may have consumed the press.
          if (me.running && me.id < this.firstNewId && input[edge](action)) runtime.dispatcher.deliver(me, event);
        }
      }
    }
    if (this.pointable.count === 0 && this.hovered.size === 0) return;
    this.hover(input.latchedPointer);
    for (const edge of input.pointerEdges) this.tell(this.under(edge), edge.down ? 'down' : 'up', edge);
  }

  private hover(pointer: PointerState): void {
    const under = this.under(pointer);
    const isUnder = new Set(under);
    const left = [...this.hovered].filter((me) => !isUnder.has(me) && (me.running || !me.awake)).sort(oldestFirst);
    const entered = under.filter((me) => !this.hovered.has(me));
    for (const me of left) this.hovered.delete(me);
    for (const me of entered) this.hovered.add(me);
    this.tell(left.sort(topmostFirst), 'leave', pointer);
    this.tell(entered, 'enter', pointer);
  }

  private under({ x, y, over }: PointerState): GameInstance[] {
    if (!over) return [];
    const point = this.world.cameras.at(x, y).screenToWorld(x, y);
    const shape = new Shape();
    const isUnder = (me: GameInstance): boolean =>
      me.shapeAt(me.x, me.y, shape) !== null && contains(shape, point.x, point.y);
    return this.pointable.items.filter((me) => me.running && me.id < this.firstNewId && isUnder(me)).sort(topmostFirst);
  }

  private tell(instances: readonly GameInstance[], what: string, { x, y }: PointerState): void {
    const { input, cameras, runtime } = this.world;
    const event = { type: `pointer.${what}`, ...cameras.at(x, y).screenToWorld(x, y) };
    input.pointerConsumed = false;
    for (const me of instances) if (!input.pointerConsumed) runtime.dispatcher.deliver(me, event);
  }
}
