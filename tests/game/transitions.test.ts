import { editSave, record } from 'tickstage';
import { particles } from 'tickstage/particles';
import { defineTransition, iris } from 'tickstage/transitions';
import { expect, test } from 'vitest';
import * as Field from '../../src/draw/fields.js';
import { worldOf } from '../../src/game/game.js';
import { makeGame, thing, track } from '../support/games.js';

function threeRooms(options = {}, objects = []) {
  const game = makeGame(objects, { rooms: ['a', 'b', 'c'].map((name) => ({ name })), ...options });
  game.start();
  return game;
}
const watch = (game, steps) =>
  track(game, steps, () => `${game.room.name}${(game.transition?.cover ?? 0) * 4}`).join(' ');

test('a fade closes, changes room with its args, and opens', () => {
  const heard = [];
  const Thing = thing({ persistent: true, on: { roomStart: (_, { args }) => heard.push(args) } });
  const game = threeRooms({}, [Thing]);
  game.spawn(Thing);
  game.gotoRoom('b', { fade: 8, color: 0x102030, args: { door: 2 } });
  expect(watch(game, 3)).toBe('a1 a2 a3');
  const { data } = worldOf(game).drawing.refresh();
  expect([Field.xScale, Field.yScale, Field.tint, Field.alpha].map((at) => data[at])).toEqual([
    640, 480, 0x102030, 0.75,
  ]);
  expect(watch(game, 5)).toBe('b4 b3 b2 b1 b0');
  expect([game.transition, heard]).toEqual([null, [{ door: 2 }]]);
});

test.each([0, 2, 4, 6])('after %i steps it survives a save, a restore, a fork and a seek', (steps) => {
  const game = threeRooms({ plugins: [iris] });
  const recording = record(game);
  game.gotoRoom('b', { fade: 8, transition: iris });
  game.step(steps);
  const [save, hash, snapshot, fork] = [game.save(), game.hash(), game.snapshot(), game.fork()];
  const rest = watch(game, 9);
  if (steps > 0) {
    recording.seek(steps);
    expect(watch(game, 9)).toBe(rest);
  }
  game.restore(snapshot);
  const [loaded, patched] = [threeRooms({ plugins: [iris] }), threeRooms()];
  for (const each of [loaded, patched]) each.load(save);
  expect(loaded.hash()).toBe(hash);
  for (const each of [game, fork, loaded, patched]) expect(watch(each, 9)).toBe(rest);
});

test.each([
  ['another fade takes over', 2, (game) => game.gotoRoom('c', { fade: 8 }), 'a3 c4 c3 c2'],
  ['a shorter one too', 2, (game) => game.gotoRoom('c', { fade: 4 }), 'c4 c2 c0 c0'],
  ['a fade turns an opening cover round', 6, (game) => game.gotoRoom('c', { fade: 8 }), 'b3 c4 c3 c2'],
  ['a plain change comes at once', 2, (game) => game.gotoRoom('c'), 'c2 c1 c0 c0'],
  ['a restart drops it', 2, (game) => game.restart(), 'a0 a0 a0 a0'],
  ['a pause holds a closing cover', 2, (game) => game.pause(), 'a2 a2 a2 a2'],
  ['a pause lets it open', 5, (game) => game.pause(), 'b2 b1 b0 b0'],
  ['one that begins in a pause runs', 0, (game) => game.pause(), 'a1 a2 a3 b4'],
])('%s', (_, steps, act, expected) => {
  const game = threeRooms();
  game.gotoRoom('b', { fade: 8 });
  game.step(steps);
  act(game);
  expect(watch(game, 4)).toBe(expected);
});

test('a door may ask in each step', () => {
  const Door = thing({ on: { step: (me) => me.game.gotoRoom('b', { fade: 8 }) } });
  const game = threeRooms({}, [Door]);
  game.spawn(Door);
  expect(watch(game, 8)).toBe('a1 a2 a3 b4 b3 b2 b1 b0');
});

test('a save follows a room that a patch has renamed', () => {
  const game = threeRooms();
  game.gotoRoom('b', { fade: 8 });
  const migrate = (save) => void editSave(save).rename('room', 'b', 'z');
  const patched = threeRooms({ version: 2, migrate, rooms: [{ name: 'a' }, { name: 'z' }] });
  patched.load(game.save());
  expect(watch(patched, 4)).toBe('a1 a2 a3 z4');
});

test('a transition of your own is drawn in place of the fade', () => {
  const seen = [];
  const own = defineTransition({ name: 'own', draw: (_, { amount, closing }) => seen.push([amount, closing]) });
  const game = threeRooms({ plugins: [own] });
  game.gotoRoom('b', { transition: own, fade: 4 });
  expect(track(game, 5, () => worldOf(game).drawList.count)).toEqual([0, 0, 0, 0, 0]);
  expect(seen).toEqual([
    [0.5, true],
    [1, false],
    [0.5, false],
  ]);
});

test.each([
  [{ fade: 0.5 }, /in steps/],
  [{ fades: 9 }, /"fades"/],
  [{ fade: 9, color: 'red' }, /color/],
  [{ transition: iris }, /iris/],
  [{ transition: 'iris' }, /defineTransition/],
  [{ transition: particles }, /defineTransition/],
])('%o is refused, and changes nothing', (options, message) => {
  const game = threeRooms({ plugins: [particles] });
  expect(() => game.gotoRoom('b', options)).toThrow(message);
  expect(watch(game, 1)).toBe('a0');
});
