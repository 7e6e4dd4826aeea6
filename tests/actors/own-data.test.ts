import { expect, it } from 'vitest';
import { assign, createMachine, fromTransition, raise, setup, spawnChild } from 'xstate';
import { alone, makeGame, thing } from '../support/games.js';

const holder = createMachine({ context: { items: ['gem'] } });
const taker = createMachine({ context: ({ input }: any) => input });
const keep = assign(({ event }: any) => ({ items: (event.output ?? event).items })) as never;
const contextOf = (me): any => {
  const snapshot = me.actor.getSnapshot();
  return (snapshot.children.kid?.getSnapshot() ?? snapshot).context;
};

it.each<[string, any]>([
  ['a context', holder],
  ["a child's context", createMachine({ invoke: { id: 'kid', src: holder } })],
  ["a wrapped child's context", createMachine({ invoke: { id: 'kid', src: { ...holder } as never } })],
  ["a reducer's state", createMachine({ invoke: { id: 'kid', src: fromTransition((s) => s, { items: ['gem'] }) } })],
  ["invoke's input", createMachine({ invoke: { id: 'kid', src: taker, input: { items: ['gem'] } } })],
  ["spawnChild's input", createMachine({ entry: spawnChild(taker, { id: 'kid', input: { items: ['gem'] } }) })],
  ['an assigned value', createMachine({ entry: assign({ items: ['gem'] }) })],
  ['a named assign', setup({ actions: { fill: assign({ items: ['gem'] }) } }).createMachine({ entry: 'fill' })],
  ['a raised event', createMachine({ entry: raise({ type: 'got', items: ['gem'] }), on: { got: { actions: keep } } })],
  [
    'an output',
    createMachine({
      initial: 'a',
      states: {
        a: { initial: 'b', states: { b: { type: 'final', output: { items: ['gem'] } } }, onDone: { actions: keep } },
      },
    }),
  ],
])('%s that is fixed is not shared between instances or games', (_, machine) => {
  const Thing = thing({ machine });
  const game = makeGame([Thing]);
  const [looted, other] = [game.spawn(Thing), game.spawn(Thing)];
  expect(contextOf(looted).items.pop()).toBe('gem');
  const others = [other, game.spawn(Thing), makeGame([Thing]).spawn(Thing)];
  expect(others.map((me) => contextOf(me).items)).toEqual([['gem'], ['gem'], ['gem']]);
});

it('what a function returns stays the same object', () => {
  const items = ['gem'];
  const reducer = fromTransition(
    (state) => state,
    ({ input }: any) => ({ items: input.items }),
  );
  const machines = [
    createMachine({ context: () => ({ items }) }),
    createMachine({ entry: assign({ items: () => items }) }),
    createMachine({ invoke: { id: 'kid', src: reducer, input: () => ({ items }) } }),
  ];
  for (const machine of machines) expect(contextOf(alone({ machine })).items).toBe(items);
});
