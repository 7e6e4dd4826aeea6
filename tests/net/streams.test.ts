import { filter, pairwise, scan, skip, take, takeWhile, tap } from 'rxjs';
import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { duel, table } from './support.js';

const Bystander = defineObject({
  name: 'bystander',
  streams: (me) => [me.game.phase$('step').pipe(takeWhile(() => me.game.stepCount < 60))],
});

function gameWith(stream, on = {}) {
  const add = (me) => tap((value) => (me.vars.n += typeof value === 'number' ? value : 1));
  const Thing = defineObject({ name: 'thing', vars: { n: 0 }, on, streams: (me) => [stream(me).pipe(add(me))] });
  const game = createGame({ objects: [Bystander, Thing], players: 2, input: { fire: 'Space' } });
  for (const object of [Bystander, Thing]) game.spawn(object);
  return game;
}
const steps = (me) => me.game.phase$('step');
const presses = (me) => steps(me).pipe(filter(() => me.game.inputs[1].pressed('fire')));

test.each([
  ['take', (me) => steps(me).pipe(take(50))],
  ['take, of presses', (me) => presses(me).pipe(take(3))],
  ['skip', (me) => steps(me).pipe(skip(5))],
  ['scan', (me) => steps(me).pipe(scan((sum) => sum + 1, 0))],
  ['pairwise', (me) => steps(me).pipe(pairwise())],
])('a stream with %s is refused by name at the start, and the game is as it was', (_, stream) => {
  const game = gameWith(stream);
  const hash = game.hash();
  expect(() => table().join({ game, player: 0 })).toThrow(
    /^A match cannot roll back the streams of "thing" 2: .*vars\.n/,
  );
  expect(game.hash()).toBe(hash);
  game.step();
});

test.each([
  ['counts in vars', (me) => presses(me).pipe(takeWhile(() => me.vars.n < 3)), 3],
  ['takes one value', (me) => presses(me).pipe(take(1)), 1],
])('one that %s plays', (_, stream, count) => {
  const { a, b, run } = duel({ delay: 80 }, {}, () => gameWith(stream));
  run(120, (tick) => tick % 9 === 0 && b.match.input.tap('Space'));
  expect([a.game.first('thing').vars.n, a.errors, a.match.stats.rollbacks > 0]).toEqual([count, [], true]);
});

test('a game that differs without any restore is not blamed on its streams', () => {
  let calls = 0;
  const game = gameWith(steps, { step: (me) => (me.x = calls++) });
  expect(table().join({ game, player: 0 }).match.status).toBe('connecting');
});

test('the trial leaves no trace in a game that its handlers reach through a variable', () => {
  const game = gameWith(steps, { step: () => (game.first('thing').x += 1) });
  table().join({ game, player: 0 });
  expect(game.first('thing').x).toBe(0);
});

test('a count that the trial does not reach is a desync that points to the streams', () => {
  const votes = (me) => me.game.tag$('vote').pipe(take(2));
  const { a, b, run } = duel({ delay: 80 }, {}, () => gameWith(votes));
  run(70, (tick) => tick % 9 === 0 && b.game.broadcast('vote', null));
  expect(a.errors).toMatchObject([
    { code: 'desync', message: expect.stringContaining('streams of "bystander" or "thing"') },
  ]);
});
