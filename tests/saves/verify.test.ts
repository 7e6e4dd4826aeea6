import { interval, scan, tap } from 'rxjs';
import { createGame, defineObject, definePlugin, verifyDeterminism } from 'tickstage';
import { describe, expect, test } from 'vitest';
import { createMachine, fromPromise } from 'xstate';

const gameOf = (define) => () => {
  const Thing = defineObject({ name: 'thing', vars: { n: 0 }, ...define() });
  return createGame({
    objects: [Thing],
    input: { fire: 'Space' },
    rooms: [{ name: 'room', instances: [{ object: Thing }] }],
  });
};

test.for([
  [
    'Math.random',
    () => ({ on: { step: (me) => me.game.stepCount === 7 && me.teleport(Math.random(), 0) } }),
    /in step 7: x of "thing" 1 is 0\.\d+ in the unbroken run, but 0\.\d+ in a second run.*Math\.random/,
  ],
  [
    'Math.random behind a key',
    () => ({ on: { 'pressed.fire': (me) => Object.assign(me.game.globals, { luck: [Math.random()] }) } }),
    /globals\.luck\[0\] is/,
  ],
  [
    'state in a closure',
    () => {
      let count = 0;
      return { on: { step: (me) => Object.assign(me.vars, { n: ++count }) } };
    },
    /in step 2: vars\.n of "thing" 1 is 2 in the unbroken run, but 1 in a run that was saved and loaded.*closure/,
  ],
  [
    'a draw handler that writes',
    () => ({ on: { draw: (me) => me.vars.n++ } }),
    /in step 1: vars\.n of "thing" 1 .*A draw handler changes/,
  ],
  [
    'a stream that keeps a count',
    () => ({
      streams: (me) => [
        interval(100, me.game.scheduler).pipe(
          scan((n) => n + 1, -1),
          tap((n) => Object.assign(me.vars, { n })),
        ),
      ],
    }),
    /in step 12: vars\.n .*start again on load: the streams of "thing"/,
  ],
  [
    'code that cannot be saved',
    () => ({ on: { step: (me) => me.callLater(9, 'steps').subscribe() } }),
    /After step 1: Cannot save "thing" 1/,
  ],
])('fails a game with %s, naming step, instance and field', ([, define, message]) => {
  expect(() => verifyDeterminism(gameOf(define))).toThrow(message);
});

test('passes a game whose state is data, and plays it with the input given', () => {
  const steps = new Set();
  const make = gameOf(() => ({ on: { step: (me) => Object.assign(me.vars, { n: me.game.random.float() }) } }));
  verifyDeterminism(make, { steps: 20, saveEvery: 3, input: (_, step) => steps.add(step) });
  expect(steps.size).toBe(20);
});

describe('with rollback', () => {
  /** A plugin that remembers the highest x so far, and works it out anew only in a new game. */
  function withCache(drops) {
    const cache = definePlugin({
      name: 'cache',
      state: { lead: 0 },
      setup({ game, state, system, on }) {
        let furthest = 0;
        system({}, () => {
          const { x } = game.all()[0];
          furthest = Math.max(furthest, x);
          state.lead = furthest - x;
        });
        if (drops) on('restore', () => (furthest = 0));
        return {};
      },
    });
    const Runner = defineObject({ name: 'runner', on: { step: (me) => me.x++ } });
    return () =>
      createGame({ objects: [Runner], plugins: [cache], rooms: [{ name: 'a', instances: [{ object: Runner }] }] });
  }

  test('finds a cache that survives a restore, which the other runs cannot', () => {
    expect(() => verifyDeterminism(withCache(false), { steps: 20 })).not.toThrow();
    expect(() => verifyDeterminism(withCache(false), { steps: 20, rollback: 4 })).toThrow(
      /step 1: plugins.*cache.* in a run that was rolled back.*"restore" hook/,
    );
    expect(() => verifyDeterminism(withCache(true), { steps: 20, rollback: 4 })).not.toThrow();
  });

  test('gets past promises, and to the end of the game', async () => {
    const answers = [];
    const Asker = defineObject({
      name: 'asker',
      machine: createMachine({
        initial: 'asking',
        states: {
          asking: { invoke: { src: fromPromise(async () => 7), onDone: { target: 'resting', actions: 'note' } } },
          resting: { after: { 50: 'asking' } },
        },
      }),
      actions: {
        note(me, { output }) {
          answers.push(output);
          if (me.game.stepCount > 20) me.game.end();
        },
      },
    });
    const make = () => createGame({ objects: [Asker], rooms: [{ name: 'a', instances: [{ object: Asker }] }] });
    await verifyDeterminism(make, { steps: 40 });
    const withoutRollback = answers.splice(0).length;
    await verifyDeterminism(make, { steps: 40, rollback: 3 });
    expect(answers.length).toBeGreaterThan(withoutRollback * 1.5);
  });

  test('refuses a count that is no whole number', () => {
    expect(() => verifyDeterminism(withCache(true), { rollback: 1.5 })).toThrow(/rollback of verifyDeterminism/);
  });
});
