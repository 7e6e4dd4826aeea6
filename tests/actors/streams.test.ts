import { finalize, NEVER, of, switchMap, tap } from 'rxjs';
import { expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, logging } from '../support/games.js';

it('streams start after create, and end with the instance', () => {
  const log: string[] = [];
  const me = alone({
    on: logging(log, 'create', 'cleanUp'),
    streams: (me) => [
      of(0).pipe(tap(() => log.push('subscribed'))),
      me.game.tag$('hit').pipe(
        switchMap(() => me.callLater(2, 'steps')),
        tap(() => log.push(`calm in ${me.game.stepCount}`)),
        finalize(() => log.push('ended')),
      ),
    ],
  });
  for (const steps of [1, 5]) {
    me.game.broadcast('hit');
    me.game.step(steps);
  }
  me.destroy();
  expect(log).toEqual(['create', 'subscribed', 'calm in 3', 'cleanUp', 'ended']);
});

it('a stream that destroys its instance at once leaves nothing subscribed', () => {
  let open = 0;
  const counted = NEVER.pipe(tap({ subscribe: () => open++, finalize: () => open-- }));
  const me = alone({ streams: (me) => [counted, of(0).pipe(tap(() => me.destroy())), counted] });
  expect([open, me.exists]).toEqual([0, false]);
});

it('streams must be an array of Observables', () => {
  expect(() => alone({ streams: () => NEVER }).game.step()).toThrow('must return an array of Observables');
});

it('state$ and alarm$ complete with the instance', () => {
  const me = alone({ machine: createMachine({}) });
  const subscriptions = [me.state$.subscribe(), me.alarm$('a').subscribe()];
  expect(subscriptions.map(({ closed }) => closed)).toEqual([false, false]);
  me.destroy();
  expect(subscriptions.map(({ closed }) => closed)).toEqual([true, true]);
});
