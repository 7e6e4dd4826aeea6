// `always` transitions are also checked after each step, when there is no event to show their guards. A guard that
// reads its event was false for the last real one, so it counts as false until the next.
import { or } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';
import { ALWAYS_EVENT, type Transition } from './internals.js';

/** Thrown through a guard that reads its event when there is none. */
export const NEEDS_EVENT = Symbol();

function refuse(): never {
  throw NEEDS_EVENT;
}

export const NO_EVENT = new Proxy({} as AnyEvent, { get: refuse, has: refuse, ownKeys: refuse });

export function passesWithoutEvent<T>(guard: (subject: T, event: AnyEvent) => unknown, subject: T): unknown {
  try {
    return guard(subject, NO_EVENT);
  } catch (error) {
    if (error === NEEDS_EVENT) return false;
    throw error;
  }
}

export function hideCheckFromGuard(transition: Transition): void {
  const written = transition.guard;
  if (!written) return;
  const guard: Untyped = or([written]);
  const { check } = guard;
  const ask = (snapshot: Untyped, event: AnyEvent): boolean =>
    check(snapshot, { context: snapshot.context, event }, guard);
  guard.check = (snapshot: Untyped, { event }: { event: AnyEvent }) =>
    event === ALWAYS_EVENT ? passesWithoutEvent(ask, snapshot) : ask(snapshot, event);
  guard.written = written;
  transition.guard = guard;
}
