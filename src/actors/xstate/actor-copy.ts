import { createActor } from 'xstate';
import { type Copier, isSameFlat } from '../../base/data.js';
import type { InstanceActor } from './instance-actor.js';
import type { Actor, Snapshot } from './internals.js';
import { isMachine } from './internals.js';

/** One actor at one moment. XState never changes a snapshot, but the game may change the data in it. */
export interface ActorCopy {
  readonly snapshot: Snapshot;
  /** The snapshot's own context, at hand so that comparing it need not load the snapshot. */
  readonly original: unknown;
  readonly context: unknown;
  /** Its output, error and input, where it is a child that has any. */
  readonly rest: object | undefined;
  readonly runs: boolean;
}

const NOTHING = Object.freeze({});
/** What an actor of a fork is made with, so that nothing runs until it gets its own logic. */
const BLANK_LOGIC = { getInitialSnapshot: () => ({ status: 'active' }) };

export function isEmpty(context: unknown): boolean {
  if (typeof context !== 'object' || context === null || context.constructor !== Object) return false;
  for (const _ in context) return false;
  return true;
}

export function hasContext({ context }: ActorCopy): boolean {
  return context !== NOTHING;
}

/** A promise, callback or observable. It cannot be put back, only started again. */
export function isEffect({ logic }: Actor): boolean {
  return !isMachine(logic) && logic.start !== undefined;
}

export function copyActor(snapshot: Snapshot, isChild: boolean, runs: boolean, copier: Copier): ActorCopy {
  const original = snapshot.context;
  const context = isEmpty(original) ? NOTHING : copier.copy(original);
  if (!isChild && snapshot.status === 'active') return { snapshot, original, context, rest: undefined, runs };
  const held = Object.entries(snapshot).filter(([key]) => key === 'output' || key === 'input' || key === 'error');
  return { snapshot, original, context, rest: copier.copy(Object.fromEntries(held)), runs };
}

/** Whether an instance's actor is as its copy says. With a context that holds objects, it says no. */
export function actorMatches(chart: InstanceActor, { snapshot, original, context, rest, runs }: ActorCopy): boolean {
  if (chart.snapshot !== snapshot || chart.isRunning !== runs || rest) return false;
  return context === NOTHING ? isEmpty(original) : isSameFlat(original, context);
}

/** The snapshot to go on from. With `actorFor`, it is for another game's actors. */
export function snapshotFrom(
  { snapshot, context, rest }: ActorCopy,
  copier: Copier,
  actorFor?: (actor: Actor) => Actor,
): Snapshot {
  if (!actorFor && !rest && context === NOTHING && isEmpty(snapshot.context)) return snapshot;
  const changes = rest && copier.copy(rest);
  const copy = { ...snapshot, ...changes } as Snapshot;
  if ('context' in snapshot) copy.context = context === NOTHING ? {} : copier.copy(context);
  if (actorFor && snapshot.children) {
    copy.children = {};
    for (const key in snapshot.children)
      copy.children[key] = snapshot.children[key] && actorFor(snapshot.children[key]);
  }
  return copy;
}

/** A child like another game's, not yet started. */
export function twinOf(child: Actor, parent: Actor): Actor {
  const chart = parent.system.scheduler as InstanceActor;
  const { id, src, systemId, _syncSnapshot: syncSnapshot, logic } = child;
  chart.childrenMade = Number(child.sessionId.split(':')[1]);
  const twin = createActor(BLANK_LOGIC as never, { id, src, parent, syncSnapshot } as never) as unknown as Actor;
  return Object.assign(twin, { logic, systemId }, Object.hasOwn(child, 'start') && { start: child.start });
}
