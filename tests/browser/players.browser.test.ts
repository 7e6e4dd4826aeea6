import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { detachInput } from '../../src/features/input/index.js';
import { BLUE, override, RED, show, snapshot } from './support.js';

const key = (type, code) => window.dispatchEvent(new KeyboardEvent(type, { code, cancelable: true }));

async function party(players) {
  const log: string[] = [];
  const note = (_, { type, player }) => log.push(`${player} ${type}`);
  const Ear = defineObject({
    name: 'ear',
    on: { 'pressed.*': note, 'released.*': note, playerJoined: note, playerLeft: note },
  });
  const game = createGame({ objects: [Ear], input: { jump: ['Space', 'PadA'], duck: 'KeyS' }, players });
  game.spawn(Ear);
  const pads = [0, 1, 2].map((index) => ({
    index,
    connected: true,
    mapping: 'standard',
    axes: [0.3, 0],
    buttons: [{ value: 0 }],
  }));
  override(navigator, 'getGamepads', () => pads);
  const view = await show(game);
  const next = () => {
    view.render();
    game.step();
    return log.splice(0);
  };
  const push = (pad, value) => {
    pads[pad - 1].buttons[0].value = value;
    return next();
  };
  return { game, view, pads, next, push };
}

test('keys go to the first player, and to whoever has bound them', async () => {
  const { next } = await party([{}, { input: { jump: 'Enter' } }]);
  expect(key('keydown', 'Enter')).toBe(false);
  expect(next()).toEqual(['1 playerJoined', '1 pressed.jump']);
  key('keydown', 'KeyS');
  key('keyup', 'Enter');
  expect(next()).toEqual(['0 playerJoined', '0 pressed.duck', '1 released.jump']);
});

test('a pad joins with a press, beside the keyboard, and leaves when it is unplugged', async () => {
  const { view, pads, next, push } = await party(2);
  expect(next()).toEqual([]);
  key('keydown', 'KeyS');
  next();
  expect(push(3, 1)).toEqual(['1 playerJoined', '1 pressed.jump']);
  expect(push(1, 1)).toEqual(['0 pressed.jump']);
  expect([push(2, 1), view.pads]).toEqual([[], [1, 3]]);
  pads[0].connected = pads[2].connected = false;
  expect(next()).toEqual(['0 released.jump', '1 playerLeft', '1 released.jump']);
  push(2, 0);
  expect([push(2, 1), view.pads]).toEqual([
    ['1 playerJoined', '1 pressed.jump'],
    [undefined, 2],
  ]);
  view.assignPad(0, 2);
  expect([next(), view.pads]).toEqual([
    ['1 playerLeft', '1 released.jump'],
    [2, undefined],
  ]);
  expect(() => view.assignPad(2, 1)).toThrow(/no player 2/);
});

test('after a load, those who are there are joined, and hold what they really hold', async () => {
  const { game, next, push } = await party(2);
  const save = game.save();
  push(1, 1);
  game.load(save);
  expect(next()).toEqual(['0 playerJoined', '0 pressed.jump']);
});

test('the screen is split between players, and a peer sees only its own', async () => {
  const Dot = defineObject({
    name: 'dot',
    on: { draw: ({ x, y, player }, gfx) => gfx.circle(x, y, 9, { color: player ? 0x0000ff : 0xff0000 }) },
  });
  const both = [0, 1];
  const instances = both.map((player) => ({ object: Dot, player, x: 300 + player * 400, y: 300 }));
  const room = {
    name: 'room',
    width: 999,
    height: 999,
    instances,
    cameras: both.map((player) => ({ player, follow: Dot })),
  };
  const game = createGame({ objects: [Dot], players: 2, width: 200, height: 100, rooms: [room] });
  const view = await show(game);
  expect([snapshot(view).at(50, 50), snapshot(view).at(150, 50)]).toEqual([RED, BLUE]);
  detachInput(game, { player: 1 });
  view.render();
  expect([snapshot(view).at(100, 50), snapshot(view).extent(([red]) => red > 0).count]).toEqual([BLUE, 0]);
});
