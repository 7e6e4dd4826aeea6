import { isObservable, type Observable, Subscription } from 'rxjs';
import { TickstageError } from '../base/errors.js';
import type { Entity } from './entity.js';

/** The subscriptions to an instance's `streams`. */
export class Streams extends Subscription {
  starting = true;
  readonly roots = new Set<unknown>();

  /** Whether a subscription is part of these streams, which start again after a load, and not a loose one. */
  contains(subscriber: object): boolean {
    // In RxJS 7 each operator's subscriber points to the next one downstream.
    for (let link: unknown = subscriber; link; link = (link as { destination?: unknown }).destination) {
      if (this.roots.has(link)) return true;
    }
    return this.starting;
  }
}

export function subscribeStreams(me: Entity): void {
  const make = me.kind.streams;
  if (!make || !me.exists || me.faulted) return;
  const streams = new Streams();
  me.streams = streams;
  me.runtime.dispatcher.run(me, 'streams', () => {
    const observables: unknown = make(me);
    if (!Array.isArray(observables) || !observables.every(isObservable)) {
      throw new TickstageError('"streams" must return an array of Observables.');
    }
    for (const observable of observables as Observable<unknown>[]) {
      if (streams.closed) return;
      const root = observable.subscribe({ error: (error) => me.runtime.life.fault(me, error, 'streams') });
      streams.roots.add(root);
      streams.add(root);
    }
  });
  streams.starting = false;
}
