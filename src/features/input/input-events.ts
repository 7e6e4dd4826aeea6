import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Roster } from '../../actors/roster.js';
import type { Core } from '../../core/core.js';
import { contains, Shape } from '../../space/shapes.js';
import type { Collider } from '../collisions/index.js';
import type { InputState, PointerState } from './input.js';

export interface Pointable extends Collider {
  readonly depth: number;
  readonly sortKey: number;
  readonly player: number | undefined;
}

function hearsPointer({ mentions }: CompiledObject): boolean {
  return [...mentions].some((name) => name.startsWith('pointer.'));
}

const EDGES = ['held', 'pressed', 'released'] as const;

const isOnScreen = (me: Pointable): boolean => !!me.kind.defaults.screenSpace;

/** The screen lies over the room, and does not sort by y. */
function topmostFirst(a: Pointable, b: Pointable): number {
  return (
    +isOnScreen(b) - +isOnScreen(a) ||
    a.depth - b.depth ||
    (isOnScreen(a) || a.sortKey === b.sortKey ? b.id - a.id : b.sortKey - a.sortKey)
  );
}

/** For one that is paused, deactivated or in another room. */
function hearsLater(me: Pointable, type: string): boolean {
  return me.receivesEvents || (me.exists && !me.faulted && me.kind.mayHandle(type));
}

/** The `input` phase: turns the latched input into events. */
export class InputEvents {
  /** The listeners that the pointer is over. */
  hovered = new Set<Pointable>();
  /** Those of them from which another consumed `pointer.enter`, and which so get no `pointer.leave`. */
  covered = new Set<Pointable>();
  private firstNewId = 0;

  constructor(
    private readonly core: Core<Pointable>,
    private readonly input: InputState,
  ) {}

  private get pointable(): Roster<Pointable> {
    return this.core.roster(hearsPointer);
  }

  runPhase(firstNewId: number): void {
    const { input } = this;
    const { runtime } = this.core;
    this.firstNewId = firstNewId;
    if (input.joinChanged) {
      const event = this.event(input.joined ? 'playerJoined' : 'playerLeft');
      for (const me of runtime.population.hearing(event.type).active())
        if (me.receivesEvents && this.reaches(me)) runtime.dispatcher.deliver(me, event);
    }
    for (const [action, { releasedInPause }] of input.actions) {
      if (!releasedInPause) continue;
      const event = this.event(`released.${action}`);
      for (const me of runtime.population.hearing(event.type).active()) {
        if (!me.runsWhilePaused && this.reaches(me)) runtime.dispatcher.deliver(me, event);
      }
    }
    for (const edge of EDGES) {
      for (const action of input.actions.keys()) {
        if (!input[edge](action)) continue;
        const event = this.event(`${edge}.${action}`);
        for (const me of runtime.population.hearing(event.type).active()) {
          // Asked again for each, because a handler may have consumed the press.
          if (me.updatesThisStep && this.reaches(me) && input[edge](action)) runtime.dispatcher.deliver(me, event);
        }
      }
    }
    if (this.pointable.count === 0 && this.hovered.size === 0) return;
    this.hover(input.latchedPointer);
    for (const edge of input.pointerEdges) this.tell(this.under(edge), edge.down ? 'down' : 'up', edge);
  }

  private reaches({ id, player = this.input.player }: Pointable): boolean {
    return id < this.firstNewId && player === this.input.player;
  }

  /** With one player the field is not listed, so that an event which a game keeps hashes as it always has. */
  private event(type: string, fields?: object): { type: string } {
    const { player, players } = this.input;
    return Object.defineProperty({ type, ...fields }, 'player', {
      value: player,
      enumerable: players.inputs.length > 1,
    });
  }

  private hover(pointer: PointerState): void {
    const under = this.under(pointer);
    const isUnder = new Set(under);
    const left = [...this.hovered].filter((me) => !isUnder.has(me)).sort(topmostFirst);
    for (const [me, leave] of left.map((me) => [me, this.eventAt('leave', pointer, me)] as const)) {
      if (!me.updatesThisStep && hearsLater(me, leave.type)) continue;
      this.hovered.delete(me);
      if (!this.covered.delete(me)) this.core.runtime.dispatcher.deliver(me, leave);
    }
    const entered = under.filter((me) => !this.hovered.has(me));
    for (const me of entered) this.hovered.add(me);
    for (const me of this.tell(entered, 'enter', pointer)) this.covered.add(me);
  }

  private under(pointer: PointerState): Pointable[] {
    const { x, y, over } = pointer;
    if (!over) return [];
    const point = this.input.inRoom(pointer);
    const shape = new Shape();
    const isUnder = (me: Pointable): boolean =>
      me.shapeAt(me.x, me.y, shape) !== null &&
      (isOnScreen(me) ? contains(shape, x, y) : contains(shape, point.x, point.y));
    return this.pointable.items
      .filter((me) => me.updatesThisStep && this.reaches(me) && isUnder(me))
      .sort(topmostFirst);
  }

  private eventAt(what: string, pointer: PointerState, me: Pointable): { type: string } {
    const { x, y } = isOnScreen(me) ? pointer : this.input.inRoom(pointer);
    return this.event(`pointer.${what}`, { x, y });
  }

  /** Returns those that did not hear it. */
  private tell(instances: readonly Pointable[], what: string, pointer: PointerState): Pointable[] {
    const { players } = this.input;
    const { runtime } = this.core;
    // Made first, for a handler may move the camera.
    const events = instances.map((me) => this.eventAt(what, pointer, me));
    players.pointerConsumed = false;
    return instances.filter((me, i) => {
      if (players.pointerConsumed || !me.receivesEvents) return true;
      runtime.dispatcher.deliver(me, events[i]);
      return false;
    });
  }
}
