import { delay, interval, of, tap } from 'rxjs';
import { createGame, defineObject, instanceOf, record, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { createMachine, fromObservable } from 'xstate';

const ticks = fromObservable(({ self }) => interval(100, instanceOf(self).game.scheduler));
const Clock = defineObject({
  name: 'clock',
  vars: { invoked: [], streamed: [], late: [] },
  machine: createMachine({ invoke: { src: ticks, onSnapshot: { actions: 'note' } } }),
  actions: { note: (me, { snapshot }) => snapshot.context !== undefined && me.vars.invoked.push(snapshot.context) },
  streams: ({ game, vars }) => [
    interval(150, game.scheduler).pipe(tap((n) => game.first(Clock).vars.streamed.push(n))),
    of(0).pipe(
      delay(400, game.scheduler),
      tap((n) => vars.late.push(n)),
    ),
  ],
});
const make = () => createGame({ objects: [Clock], rooms: [{ name: 'hall', instances: [{ object: Clock }] }] });

test('an interval counts on through loads, in a stream and when invoked', () => {
  let game = make();
  for (let load = 0; load < 3; load++) {
    game.step(10);
    const save = game.save();
    game = make();
    game.load(save);
  }
  expect(game.first(Clock).vars).toEqual({ invoked: [0, 1, 2, 3, 4], streamed: [0, 1, 2], late: [0] });
});

test('and through rollbacks', () => verifyDeterminism(make, { steps: 50, rollback: 7 }));

test('a recording that begins after it has ticked can be rewound', () => {
  const game = make();
  game.step(20);
  const recording = record(game);
  game.step(100);
  const hash = game.hash();
  game.step(15);
  recording.rewind(15);
  expect([game.hash(), recording.firstStep]).toEqual([hash, 20]);
});
