import { type Game, record } from 'tickstage';
import { createActor } from 'xstate';
import { compare, type Result, race, timed } from '../measure.js';
import { crowd, walkAndRest } from '../walker.js';

function running(count: number): Game {
  const game = crowd(count);
  game.step(200);
  return game;
}

export function saves(): Result[] {
  const [small, large] = [running(1000), running(10_000)];
  const [smallSave, largeSave] = [small.save(), large.save()];
  const plain = walkAndRest.provide({ actions: { setOff() {}, halt() {} }, delays: { spell: 1000 } });
  const clock = { setTimeout: () => 0, clearTimeout() {} };
  const actors = Array.from({ length: 1000 }, () => createActor(plain, { clock }).start());
  const persist = (): string => JSON.stringify(actors.map((actor) => actor.getPersistedSnapshot()));
  const persisted = persist();
  const restore = (): unknown =>
    JSON.parse(persisted).map((snapshot: never) => createActor(plain, { snapshot, clock }).start());
  // As after a page load: each load goes into a new game.
  const load = (save: string) => () => crowd(0).load(save);
  const [save, xstateSave] = race(100, () => small.save(), persist);
  const [loading, xstateLoad] = race(60, load(smallSave), restore);
  const [largeSaving, smallSaving] = race(
    20,
    () => large.save(),
    () => small.save(),
  );
  const [largeLoading, smallLoading] = race(12, load(largeSave), load(smallSave));
  return [
    compare("Save 1,000 statechart instances / XState's persist and JSON", save, xstateSave, 3),
    compare("Load them / XState's JSON and restore", loading, xstateLoad, 3),
    compare('Save 10,000 / 1,000', largeSaving, smallSaving, 15),
    compare('Load 10,000 / 1,000', largeLoading, smallLoading, 15),
  ];
}

export function recording(): Result[] {
  const games = [0, 1].map(() => crowd(1000, undefined, { input: { fire: 'Space' } }));
  record(games[0]);
  const totals = [0, 0];
  const [warmUp, rounds, steps] = [90, 900, 20];
  for (let round = -warmUp; round < rounds; round++) {
    for (const [index, game] of games.entries()) {
      const time = timed(() => {
        game.input.tap('Space');
        game.step(steps);
      });
      if (round >= 0) totals[index] += time / rounds / steps;
    }
  }
  return [compare('Mean step of 1,000, keyframes included: recorded / not', [totals[0]], [totals[1]], 1.15)];
}
