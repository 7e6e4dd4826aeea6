import { twinOf } from '../../actors/xstate/actor-copy.js';
import { entityOf, InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import { FIRST_SOURCE_ID } from '../../clock/time.js';
import { TimeNode } from '../../clock/time-node.js';
import type { RoomsRestorer } from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import { GameInstance } from '../instance/instance.js';

/** For a fork: its own handle for each of those in another game's snapshot, made when it is first needed. */
export class Twins {
  private readonly made = new Map<object, object>();

  constructor(
    private readonly world: Features<GameInstance>,
    private readonly original: Features<GameInstance>,
    private readonly rooms: RoomsRestorer,
  ) {}

  of<T extends object>(handle: T): T {
    // These two are found through their instance, which keeps the map small.
    if (handle instanceof InstanceActor) return this.chartOf(handle) as object as T;
    const owner = (handle as Partial<Actor>).system?.scheduler;
    if (
      owner instanceof InstanceActor &&
      (owner.made as object) === handle &&
      owner.me.runtime === this.original.runtime
    )
      return this.chartOf(owner).root as object as T;
    let twin = this.made.get(handle);
    if (!twin) {
      twin = this.make(handle);
      this.made.set(handle, twin);
    }
    return twin as T;
  }

  private chartOf({ me }: InstanceActor): InstanceActor {
    const twin = this.of(me) as GameInstance;
    twin.chart ??= new InstanceActor(twin);
    return twin.chart;
  }

  private make(handle: object): object {
    const { world, original } = this;
    if (handle instanceof GameInstance)
      return new GameInstance(world, handle.kind, handle.id, this.rooms.layerFor(handle.home));
    if (handle instanceof TimeNode)
      return handle.id < FIRST_SOURCE_ID
        ? (world.time.sources.get(handle.id) as TimeNode)
        : new TimeNode(handle.id, world.time);
    if (handle === original.game) return world.game;
    if (!entityOf(handle)) return handle;
    const actor = handle as Actor;
    return twinOf(actor, this.of(actor._parent as Actor));
  }
}
