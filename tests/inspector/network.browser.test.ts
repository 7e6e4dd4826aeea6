import { createMatch, createMemoryNetwork } from 'tickstage/net';
import { expect, test } from 'vitest';
import { find, inspected, rows, soon, texts, turnTo, yard } from './support.js';

test('a mounted game ticks its match with its keyboard, and the inspector shows how that goes', async () => {
  const [game, other] = [yard([], { players: 2 }), yard([], { players: 2 })];
  const { pass } = await inspected(game);
  const tabs = () => texts('[role=tab]:not([hidden])');
  expect(tabs()).not.toContain('Network');
  const network = createMemoryNetwork({ delay: 100 });
  const [match, peer] = [game, other].map((each, player) =>
    createMatch(each, { player, transport: network.connect() }),
  );
  const play = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      if (tick % 20 === 0) peer.input.tap('ArrowRight');
      pass(1);
      peer.tick();
      network.advance(1000 / 60);
    }
  };
  play(90);
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowRight' }));
  play(30);
  expect([other.inputs[0].held('right'), other.inputs[1].held('right')]).toEqual([true, false]);

  await turnTo('Network');
  const { ping, rollbacks } = match.stats;
  expect(rollbacks).toBeGreaterThan(2);
  await soon(() => Object.fromEntries(rows('Match'))).toMatchObject({
    Status: 'playing',
    Ping: `${ping} ms`,
    Rollbacks: `${rollbacks}`,
    'Confirmed step': `${match.confirmedStep}`,
  });
  expect(find('[aria-label=Pause]').disabled).toBe(true);

  match.leave();
  const { stepCount } = game;
  pass(3);
  expect(game.stepCount).toBe(stepCount + 3);
  await soon(tabs).not.toContain('Network');
});
