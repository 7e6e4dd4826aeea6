// These replace the methods by which code listens to an instance's actor, or to one of its children.

import { toObserver } from 'xstate';
import type { Untyped } from '../../api/game-types.js';
import type { ActorControl } from '../contracts.js';
import type { Actor, System } from './internals.js';

export function ignore(): void {}

export function subscribe(this: Actor, ...callbacks: Untyped[]): ReturnType<Actor['subscribe']> {
  const chart = this.system.scheduler as ActorControl;
  const observer: Untyped = toObserver(...callbacks);
  // XState subscribes for `onSnapshot` as a child starts, and that is never the page's doing.
  const isPage = chart.me.runtime.clock.code.current === 'page' && !(this._syncSnapshot && !this._processingStatus);
  if (isPage || !this._parent) chart.watched = true;
  // A fault goes to `errors$`, so it is not unhandled.
  if (!this._parent) observer.error ??= ignore;
  for (const sort of ['next', 'error', 'complete']) observer[sort] &&= asCaller(this, observer[sort], {}, isPage);
  return Object.getPrototypeOf(this).subscribe.call(this, observer);
}

export function listen(this: Actor, type: string, listener: (event: Untyped) => void): ReturnType<Actor['on']> {
  return Object.getPrototypeOf(this).on.call(this, type, asCaller(this, listener));
}

export function addInspector(this: System, observer: Untyped): unknown {
  const chart = this.scheduler as ActorControl;
  const { clock, inputGate } = chart.me.runtime;
  const { next = ignore } = toObserver(observer);
  const isPage = clock.code.current === 'page';
  const { births } = chart;
  chart.watched = true;
  return this.stockAddInspector((event: unknown) => {
    if (isPage ? !inputGate.journal?.seeking : chart.births === births) next(event);
  });
}

/**
 * A listener runs as whoever added it, so that the timers of a page's stay the page's, and a seek is hidden from it.
 * With a `key`, the page gets the last call after the seek.
 */
function asCaller(
  actor: Actor,
  listener: (value: Untyped) => void,
  key?: object,
  isPage?: boolean,
): (value: unknown) => void {
  const chart = actor.system.scheduler as ActorControl;
  const { code } = chart.me.runtime.clock;
  const { current } = code;
  const { births } = chart;
  if (isPage ?? current === 'page') return (value) => code.as(current, () => listener(value), key);
  return (value) => {
    // The game's own code subscribes again when its steps are replayed, and must not be able to tell a restore.
    if (chart.births !== births || (value && value === chart.restored)) return;
    if (actor._parent) listener(value);
    else code.as(current, () => listener(value));
  };
}
