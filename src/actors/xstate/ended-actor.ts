import type { StateValue } from 'xstate';
import { createEmptyActor, matchesState } from 'xstate';
import type { Actor } from './internals.js';

/** What a save keeps of an actor that has ended, and that something still refers to. */
export interface EndedActor {
  id?: string;
  sessionId?: string;
  status?: string;
  value?: StateValue;
  tags?: Set<string>;
}

function sendNowhere(): void {}

export function isStandIn(value: object): boolean {
  return (value as Actor)._send === sendNowhere;
}

export function captureEnded({ id, sessionId, _snapshot: snapshot }: Actor): EndedActor {
  const { status, value, tags, context, output, error } = snapshot;
  return {
    id,
    sessionId,
    status: status === 'active' ? 'stopped' : status,
    value,
    tags,
    context,
    output,
    error,
  } as EndedActor;
}

/** Makes XState answer a subscriber at once, as it does for any actor that has ended. */
export function markEnded(actor: Actor): void {
  actor._stop();
}

/**
 * Stands in, after a load, for an actor that had ended. What is sent to it goes nowhere. The record itself becomes
 * its snapshot, because the references in that are linked later.
 */
export function endedActor(saved: EndedActor = {}): Actor {
  const actor = createEmptyActor() as unknown as Actor;
  const { id = actor.id, sessionId = actor.sessionId, status = 'stopped' } = saved;
  const snapshot = Object.assign(saved, {
    status,
    children: {},
    matches: (state: StateValue) => matchesState(state, saved.value ?? {}),
    hasTag: (tag: string) => saved.tags?.has(tag) ?? false,
    can: () => false,
  });
  markEnded(actor);
  return Object.assign(actor, { id, sessionId, _snapshot: snapshot, _send: sendNowhere });
}
