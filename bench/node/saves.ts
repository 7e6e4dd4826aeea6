import { type Game, record, type Snapshot } from 'tickstage';
import { createActor } from 'xstate';
import { compare, type Result, race, takeTurns, timed } from '../measure.js';
import { crowd, Walker, walkAndRest } from '../walker.js';

function running(count: number): Game {
  const game = crowd(count);
  game.step(200);
  return game;
}

/** 1,000 of XState's own actors, with the walkers' machine. */
function plainXState(): { persist(): unknown[]; restore(snapshots: unknown[]): unknown } {
  const plain = walkAndRest.provide({ actions: { setOff() {}, halt() {} }, delays: { spell: 1000 } });
  const clock = { setTimeout: () => 0, clearTimeout() {} };
  const actors = Array.from({ length: 1000 }, () => createActor(plain, { clock }).start());
  return {
    persist: () => actors.map((actor) => actor.getPersistedSnapshot()),
    restore: (snapshots) =>
      snapshots.map((snapshot) => createActor(plain, { snapshot: snapshot as never, clock }).start()),
  };
}

export function saves(): Result[] {
  const [small, large] = [running(1000), running(10_000)];
  const [smallSave, largeSave] = [small.save(), large.save()];
  const xstate = plainXState();
  const persist = (): string => JSON.stringify(xstate.persist());
  const persisted = persist();
  const restore = (): unknown => xstate.restore(JSON.parse(persisted));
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

export function snapshots(): Result[] {
  const [small, churned, large] = [running(1000), running(1000), running(10_000)];
  const { persist, restore } = plainXState();
  /** Only the snapshot and the restore are timed, and not what changes the world between them. */
  const roundTrip = (game: Game, change: () => void): number => {
    let snapshot: Snapshot;
    const taking = timed(() => {
      snapshot = game.snapshot();
    });
    change();
    return taking + timed(() => game.restore(snapshot));
  };
  const churn = (): void => {
    for (const me of churned.all().filter((_, index) => index % 20 === 0)) {
      me.destroy();
      churned.spawn(Walker, { x: me.x, y: me.y });
    }
    churned.step();
  };
  const save = small.save();
  const [ours, withChurn, tenfold, hash, fork, load, xstate] = takeTurns(
    20,
    [
      () => roundTrip(small, () => small.step()),
      () => roundTrip(churned, churn),
      () => roundTrip(large, () => large.step()),
      () => timed(() => small.hash()),
      () => timed(() => small.fork()),
      () => timed(() => crowd(0).load(save)),
      () => timed(() => restore(persist())),
    ],
    10,
  );
  return [
    compare("Snapshot and restore 1,000 statechart instances / XState's persist and restore", ours, xstate, 1 / 20),
    compare('The same with 5 % spawned and 5 % destroyed in between', withChurn, xstate, 1 / 8),
    compare('Snapshot and restore 10,000 / 1,000', tenfold, ours, 12),
    compare('Hash 1,000 / snapshot and restore them', hash, ours, 1),
    compare('Fork 1,000 / load them', fork, load, 0.5),
  ];
}
