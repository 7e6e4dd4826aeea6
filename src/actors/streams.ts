import { isObservable, type Observable, Subscription } from 'rxjs';
import { TickstageError } from '../base/errors.js';
import type { CodeScope } from '../clock/code-scope.js';
import type { LiveInstance } from './contracts.js';

/** Subscribes an instance's `streams`. After a load, those that had completed stay so. */
export function subscribeStreams(me: LiveInstance): void {
  const make = me.kind.streams;
  if (!make) return;
  const { dispatcher, clock, life } = me.runtime;
  const { code } = clock;
  const subscribe = (scope: CodeScope, streams: Subscription): void => {
    const observables: unknown = make(me);
    if (!Array.isArray(observables) || !observables.every(isObservable)) {
      throw new TickstageError('"streams" must return an array of Observables.');
    }
    scope.streams = observables.length;
    for (const [index, observable] of (observables as Observable<unknown>[]).entries()) {
      if (streams.closed) return;
      if (scope.skips(index)) continue;
      scope.starting = index;
      const root = observable.subscribe({
        next: () => scope.emitted++,
        error: (error) => life.fault(me, error, 'streams'),
      });
      code.roots.set(root, scope);
      streams.add(root);
      // One that completes at once only sets something up, which it must do again after a load.
      if (!root.closed || [...scope.firsts.values()].some(({ stream }) => stream === index))
        root.add(() => scope.ended.push(index));
    }
  };
  code.open(String(me.id), `the streams of "${me.kind.name}" ${me.id}`, (scope) => {
    const streams = new Subscription(() => code.scopes.delete(scope.key));
    if (!me.exists || me.faulted) return streams.unsubscribe();
    me.streams = streams;
    dispatcher.run(me, 'streams', () => code.as(scope, () => subscribe(scope, streams)));
  });
}
