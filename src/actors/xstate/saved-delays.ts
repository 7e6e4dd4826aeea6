import * as v from 'valibot';
import type { AnyStateMachine } from 'xstate';
import { TickstageError } from '../../base/errors.js';
import { Count, Event } from '../../state/schema.js';
import type { CompiledObject } from '../compiled-object.js';
import { Delay, type DelayOwner } from './delay.js';
import { type Actor, addressOf, type ChildPath, isMachine, pathToChild } from './internals.js';
import type { After } from './machine-index.js';

const source = v.optional(v.array(v.string()));
/** Known by its state and its delay. `position` is there only because hashes count it. */
export const SavedAfter = v.object({
  kind: v.literal('after'),
  source,
  state: v.string(),
  delay: v.string(),
  position: Count,
  /** Its state was entered again without being left, so leaving no longer cancels it. */
  nameless: v.optional(v.boolean()),
});
export const SavedDelay = v.object({
  kind: v.literal('delay'),
  source,
  target: v.unknown(),
  event: Event,
  id: v.optional(v.string()),
});
type Saved = v.InferOutput<typeof SavedAfter> | v.InferOutput<typeof SavedDelay>;

export type SavedTimerOwner = DelayOwner & { readonly kind: CompiledObject };

/** Finds the actors and `after`s of a save in the machine that is being loaded. */
export interface DelayResolver {
  actorAt(path: ChildPath): Actor | undefined;
  after(actor: Actor | null, state: string, delay: string, nameless: boolean): After | undefined;
}

/** Without `whole`, it leaves out what no hash counts. */
export function captureDelay(me: SavedTimerOwner, delay: Delay, whole: boolean): Saved {
  const { child, other, event } = delay;
  const { boundMachine } = me.kind;
  const isNamed = typeof delay.key === 'string';
  const after = other
    ? undefined
    : boundMachine.index((child?.logic as AnyStateMachine) ?? boundMachine.machine).afters.get(event.type);
  const saved: Saved = after
    ? { kind: 'after', state: after.state, delay: String(after.delay), position: after.position }
    : { kind: 'delay', target: delay.target, event, id: isNamed ? delay.id : undefined };
  if (child) saved.source = (whole ? addressOf : pathToChild)(child);
  if (whole && !isNamed && saved.kind === 'after') saved.nameless = true;
  return saved;
}

/** Undefined if a patch has removed it, or its actor. */
export function restoreDelay(me: SavedTimerOwner, loader: DelayResolver, saved: Saved): Delay | undefined {
  const from = saved.source?.length ? loader.actorAt(saved.source) : null;
  if (from === undefined || (from && !isMachine(from.logic))) return undefined;
  if (saved.kind === 'delay') {
    if (typeof (saved.target as Actor)?._send !== 'function')
      throw new TickstageError(`a delay of "${me.kind.name}" has no target.`);
    return new Delay(me, from ?? (loader.actorAt([]) as Actor), saved.target as Actor, saved.event, saved.id);
  }
  const after = loader.after(from, saved.state, saved.delay, saved.nameless ?? false);
  return after && new Delay(me, from, from, { type: after.eventType }, saved.nameless ? undefined : after.eventType);
}
