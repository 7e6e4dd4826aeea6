import { defer, filter, map, merge, type Observable, of } from 'rxjs';
import { cloneData, firstDifference } from '../base/data.js';
import type { Core } from './core.js';

/** Compares with a copy of the last value, so that a change made in place is seen, and emits that copy. */
export function select<Value>(
  { stepper }: Core,
  read: () => Value,
  equals: (a: Value, b: Value) => boolean = (a, b) => !firstDifference(a, b),
): Observable<Value> {
  return defer(() => {
    let last: { value: Value } | undefined;
    return merge(stepper.settled.stream, of(undefined)).pipe(
      map(read),
      filter((value) => !last || !equals(last.value, value)),
      map((value) => {
        last = { value: cloneData(value) };
        return last.value;
      }),
    );
  });
}
