import { replay } from 'tickstage';
import { explore, writeReport } from 'tickstage/explore';
import { expect, test } from 'vitest';
import { seeds } from '../support/games.js';
import { randomGame } from '../support/mixed-games.js';

test.each(seeds(1))('mixed game %i: the same seed gives the same report, and its recordings replay', async (seed) => {
  const make = () => randomGame(seed)().game;
  const first = process.env.SEEDS ? 20 : 3;
  const hasFired = (game) => game.input.pressed('fire') && game.stepCount > first;
  const options = {
    seed,
    steps: first * 20,
    invariants: { holdsFire: (game) => !hasFired(game) },
    events: { ping: (game) => game.all()[0]?.send({ type: 'ping' }) },
  };
  const report = await explore(make, options);
  expect(writeReport(await explore(make, options))).toBe(writeReport(report));
  expect(report.faults).toEqual([]);
  const finding = report.broken.holdsFire;
  const game = make();
  replay(game, finding.recording);
  game.step(finding.step);
  expect(hasFired(game)).toBe(true);
});
