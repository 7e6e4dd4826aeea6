import { Definition } from '../../actors/definition.js';
import { entityOf, isStandIn, stoppedActor } from '../../actors/xstate/chart.js';
import { type Actor, type ChildPath, pathToChild } from '../../actors/xstate/internals.js';
import { getOrMake } from '../../base/collections.js';
import { TickstageError } from '../../base/errors.js';
import { TimeNode } from '../../clock/time-node.js';
import { type Refer, Reference } from '../../save/values.js';
import { GameInstance } from '../instance/instance.js';
import type { SavedInstance } from '../instance/saved-fields.js';
import type { InstanceCapturer } from '../instance/saved-instance.js';
import type { World } from '../world.js';

/** The handles that a game's data may hold, and what stands for each in a save. */
export function referTo(world: World, capturer: InstanceCapturer): Refer {
  const gone = new Map<GameInstance, SavedInstance>();
  const refer: Refer = (value) => {
    if (value instanceof GameInstance) {
      if (value.world !== world) return undefined;
      // Code may still read a destroyed instance, so its last state goes along.
      return value.exists
        ? new Reference('instance', value.id)
        : new Reference(
            'gone',
            getOrMake(gone, value, () => capturer.capture(value)),
          );
    }
    if (value instanceof Definition) return new Reference('object', value.name);
    if (value instanceof TimeNode) return new Reference('timeSource', value.id);
    if (value === world.game) return new Reference('game', null);
    if (value === world.globals) return new Reference('globals', null);
    if (isStandIn(value)) return new Reference('actor', null);
    const me = entityOf(value);
    if (me?.runtime !== world.runtime) return undefined;
    const path = me.exists && !me.faulted ? pathToChild(value as Actor) : undefined;
    return new Reference('actor', path ? [me.id, ...path] : null);
  };
  return Object.assign(refer, { plain: world.globals });
}

/** Where references lead: into a world that is being loaded, or into the running one. */
export interface Handles {
  find(id: unknown): GameInstance | undefined;
  gone(record: unknown): GameInstance | undefined;
  actor(me: GameInstance, path: ChildPath): Actor | undefined;
  source(id: number): TimeNode | undefined;
}

export function resolveIn(world: World, handles: Handles): (reference: Reference) => unknown {
  return ({ type, payload }) => {
    if (type === 'instance') return handles.find(payload);
    if (type === 'gone') return handles.gone(payload);
    if (type === 'object' && typeof payload === 'string') return world.runtime.kinds.definition(payload);
    if (type === 'timeSource' && typeof payload === 'number') return handles.source(payload);
    if (type === 'game') return world.game;
    if (type === 'globals') return world.globals;
    if (type !== 'actor') throw new TickstageError(`it refers to a "${type}", which is not in the format.`);
    const [id, ...path] = Array.isArray(payload) ? payload : [];
    const me = handles.find(id);
    return (me && handles.actor(me, path)) ?? stoppedActor();
  };
}
