import { defer, filter, map, merge, type Observable, of } from 'rxjs';
import { cloneData, firstDifference } from '../base/data.js';
import type { Core } from './core.js';

/** Compares with a copy of the last value, so that a change made in place is seen, and emits that copy. */
export function select<Value>(
  { stepper, runtime: { inputGate } }: Core,
  read: () => Value,
  equals: (a: Value, b: Value) => boolean = (a, b) => !firstDifference(a, b),
): Observable<Value> {
  return defer(() => {
    let last: { value: Value } | undefined;
    // A page sees only where a seek ends. An instance's stream is part of the game, and must see each step again.
    const { outside } = inputGate;
    const changes = stepper.settled.stream.pipe(filter(() => !outside || !inputGate.journal?.seeking));
    return merge(changes, of(undefined)).pipe(
      map(read),
      filter((value) => !last || !equals(last.value, value)),
      map((value) => {
        last = { value: cloneData(value) };
        return last.value;
      }),
    );
  });
}
