import { twinOf } from '../../actors/xstate/actor-copy.js';
import { entityOf, InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import { getOrMake } from '../../base/collections.js';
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
    return (this.made.get(handle) ?? getOrMake(this.made, handle, () => this.make(handle))) as T;
  }

  private make(handle: object): object {
    const { world, original } = this;
    if (handle instanceof GameInstance)
      return new GameInstance(world, handle.kind, handle.id, this.rooms.layerFor(handle.home));
    if (handle instanceof InstanceActor) return new InstanceActor(this.of(handle.me));
    if (handle instanceof TimeNode)
      return handle.id < FIRST_SOURCE_ID
        ? (world.time.sources.get(handle.id) as TimeNode)
        : new TimeNode(handle.id, world.time);
    if (handle === original.game) return world.game;
    if (!entityOf(handle)) return handle;
    const actor = handle as Actor;
    return actor._parent
      ? twinOf(actor, this.of(actor._parent))
      : this.of(actor.system.scheduler as InstanceActor).root;
  }
}
