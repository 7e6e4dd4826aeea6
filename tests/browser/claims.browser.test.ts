import { createGame } from 'tickstage';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { show } from './support.js';

test('claimInput keeps a key from the game until it is let go of, and signal aborts with the view', async () => {
  const game = createGame({ objects: [], input: { jump: 'KeyJ' } });
  const view = await show(game);
  const jumps = async () => {
    await userEvent.keyboard('j');
    game.step();
    return game.input.pressed('jump');
  };
  const release = view.claimInput((code) => code === 'KeyJ');
  expect(await jumps()).toBe(false);
  release();
  expect(await jumps()).toBe(true);
  expect([view.root.contains(view.canvas), view.signal.aborted]).toEqual([true, false]);
  view.dispose();
  expect(view.signal.aborted).toBe(true);
});
