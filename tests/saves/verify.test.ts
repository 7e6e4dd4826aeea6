import { interval, tap } from 'rxjs';
import { createGame, defineObject, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';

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
    () => ({ streams: (me) => [interval(100, me.game.scheduler).pipe(tap((n) => Object.assign(me.vars, { n })))] }),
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
