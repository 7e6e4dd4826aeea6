import { createGame } from 'tickstage';
import { nameOfBinding } from 'tickstage/menus';
import { createMatch, createMemoryNetwork } from 'tickstage/net';
import { expect, test } from 'vitest';

const makeGame = () =>
  createGame({
    objects: [],
    input: { jump: ['Space', 'PadA'], dash: ['KeyX', 'PadB'] },
    players: [{}, { input: { jump: ['ArrowUp', 'PadY'] } }],
  });

test('a hint names what each player has to press now', () => {
  const game = makeGame();
  const hints = (player) =>
    ['jump', 'dash'].flatMap((action) =>
      ['key', 'button'].map((device) => nameOfBinding(game, action, { player, device })),
    );
  expect([hints(0), hints(1)]).toEqual([
    ['Space', 'A', 'X', 'B'],
    ['↑', 'Y', '', 'B'],
  ]);
  game.inputs[1].bind('dash', 'ShiftRight');
  expect(hints(1)).toEqual(['↑', 'Y', 'Shift Right', '']);
  createMatch(game, { player: 1, transport: createMemoryNetwork().connect() });
  game.input.bind('jump', 'KeyJ');
  expect(hints(1)).toEqual(['J', '', 'X', 'B']);
});

test('a hint for what the game lacks is refused', () => {
  expect(() => nameOfBinding(makeGame(), 'jmup')).toThrow('"jump"');
  expect(() => nameOfBinding(makeGame(), 'jump', { player: 2 })).toThrow('no player 2');
  expect(() => nameOfBinding(makeGame(), 'jump', { device: 'pad' })).toThrow('"button"');
});
