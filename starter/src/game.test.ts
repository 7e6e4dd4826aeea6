import { expect, test } from 'vitest';
import { makeGame } from './game';
import { Player } from './player';

test('the player walks right', () => {
  const game = makeGame();
  game.input.press('ArrowRight');
  game.step(10);
  expect(game.first(Player)?.x).toBe(350);
});
