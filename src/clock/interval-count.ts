import { Subscriber, type Subscription } from 'rxjs';
import type { FirstTimer } from './code-scope.js';

/** In RxJS 7, the subscriber that scheduled work has been added to as its teardown. */
export function subscriberOf(action: Subscription): (Subscriber<unknown> & { destination?: unknown }) | undefined {
  const parent = (action as object as { _parentage?: unknown })._parentage;
  return parent instanceof Subscriber ? (parent as never) : undefined;
}

/**
 * `interval` keeps its count in a closure, which starts at 0 again after a load. This follows a subscriber for as long
 * as it is given 0, 1, 2 and so on, keeps that count where a save finds it, and goes on from a saved one.
 */
export function keepCount(subscriber: Subscriber<unknown>, first: FirstTimer): void {
  const { next } = subscriber;
  const start = first.count ?? 0;
  let expected = 0;
  subscriber.next = (value) => {
    const isCounting = value === expected;
    expected = isCounting ? expected + 1 : Number.NaN;
    first.count = isCounting ? start + expected : undefined;
    next.call(subscriber, isCounting ? start + (value as number) : value);
  };
}
