import { Definition } from '../../actors/definition.js';
import { captureEnded, endedActor, isStandIn } from '../../actors/xstate/ended-actor.js';
import { entityOf } from '../../actors/xstate/instance-actor.js';
import { type Actor, addressOf, BY_SESSION, type ChildPath, pathToChild } from '../../actors/xstate/internals.js';
import type { ObjectDefinition } from '../../api/object.js';
import { getOrMake } from '../../base/collections.js';
import { isPlainObject } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import { captureSource } from '../../clock/saved-time.js';
import { TimeNode } from '../../clock/time-node.js';
import { type Refer, Reference } from '../../state/values.js';
import type { Features } from '../features.js';
import { GameInstance } from '../instance/instance.js';
import type { InstanceCapturer } from '../instance/saved-instance.js';

/** The handles that a game's data may hold, and what stands for each in a save. */
export function referTo(world: Features<GameInstance>, capturer: InstanceCapturer): Refer {
  const records = new Map<object, unknown>();
  const whole = capturer.purpose !== 'hash';
  const ended = (actor: Actor): Reference =>
    whole
      ? new Reference(
          'endedActor',
          getOrMake(records, actor, () => captureEnded(actor)),
        )
      : new Reference('actor', null);
  const refer: Refer = (value) => {
    if (value instanceof GameInstance) {
      if (value.world !== world) return undefined;
      // Code may still read a destroyed instance, so its last state goes along.
      return value.exists
        ? new Reference('instance', value.id)
        : new Reference(
            'gone',
            getOrMake(records, value, () => capturer.capture(value)),
          );
    }
    if (value instanceof Definition) return new Reference('object', value.name);
    if (value instanceof TimeNode) {
      if (value.registry !== world.time) return undefined;
      const isRetired = whole && world.time.retired.has(value.id) && !value.destroyed;
      return new Reference('timeSource', isRetired ? getOrMake(records, value, () => captureSource(value)) : value.id);
    }
    if (value === world.game) return new Reference('game', null);
    if (value === world.globals) return new Reference('globals', null);
    if (isStandIn(value)) return ended(value as Actor);
    const me = entityOf(value);
    if (me?.runtime !== world.runtime) return undefined;
    const actor = value as Actor;
    // A load starts a faulted instance's actor again.
    const runs = me.exists && (!me.faulted || (whole && !actor._parent));
    const path = runs ? (whole ? addressOf : pathToChild)(actor) : undefined;
    return path ? new Reference('actor', [me.id, ...path]) : ended(actor);
  };
  return Object.assign(refer, { plain: world.globals });
}

/** Where references lead: into a world that is being loaded, or into the running one. */
export interface Handles {
  find(id: unknown): GameInstance | undefined;
  gone?(record: unknown): GameInstance | undefined;
  /** By its name then. Undefined if it was dropped. */
  object?(name: string): ObjectDefinition | undefined;
  actor(me: GameInstance, path: ChildPath): Actor | undefined;
  source(saved: unknown): TimeNode | undefined;
}

export function resolveIn(world: Features<GameInstance>, handles: Handles): (reference: Reference) => unknown {
  const standIns = new Map<unknown, Actor>();
  return ({ type, payload }) => {
    if (type === 'instance') return handles.find(payload);
    if (type === 'gone') return handles.gone?.(payload);
    if (type === 'object' && typeof payload === 'string')
      return handles.object ? handles.object(payload) : world.runtime.kinds.definition(payload);
    if (type === 'timeSource') return handles.source(payload);
    if (type === 'game') return world.game;
    if (type === 'globals') return world.globals;
    if (type === 'endedActor' && isPlainObject(payload)) {
      // A child that a fault had stopped runs again.
      const session = String(payload.sessionId);
      const me = handles.find(Number.parseInt(session, 10));
      return (
        (me && handles.actor(me, [BY_SESSION, session])) ?? getOrMake(standIns, payload, () => endedActor(payload))
      );
    }
    if (type !== 'actor') throw new TickstageError(`it refers to a "${type}", which is not in the format.`);
    const [id, ...path] = Array.isArray(payload) ? payload : [];
    const me = handles.find(id);
    return (me && handles.actor(me, path)) ?? endedActor();
  };
}
