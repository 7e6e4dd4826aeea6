import { defineMachine } from 'tickstage';
import { expect, it } from 'vitest';
import { createMachine, enqueueActions, setup } from 'xstate';
import { alone, track } from '../support/games.js';

const states = { a: { after: { '3 steps': 'b' } }, b: { type: 'final' } } as const;

it('defineMachine makes a machine that runs on the object’s code and the actors given', () => {
  const timer = createMachine({ initial: 'a', states });
  const machine = defineMachine(
    { initial: 'a', states: { a: { invoke: { src: 'timer', onDone: 'b' } }, b: { entry: 'hop' } } },
    { actors: { timer } },
  );
  const me = alone({ machine, actions: { hop: (me) => me.x++ } });
  expect(track(me.game, 3, () => me.x)).toEqual([0, 0, 1]);
});

it.for([0, 1, () => 0])('a stub does not change a delay in steps: %$', (stub) => {
  const stubbed = setup({ delays: { '3 steps': stub } });
  const own = stubbed.createMachine({ initial: 'a', states });
  const invoking = createMachine({ initial: 'a', states: { a: { invoke: { src: own, onDone: 'b' } }, b: states.b } });
  const entry: any = enqueueActions(({ enqueue }) => enqueue.raise({ type: 'go' }, { delay: '3 steps' as never }));
  const late = stubbed.createMachine({ initial: 'a', states: { a: { entry, on: { go: 'b' } }, b: states.b } });
  for (const machine of [own, invoking, late]) {
    const me = alone({ machine });
    expect(track(me.game, 3, () => me.exists)).toEqual([true, true, false]);
  }
});
