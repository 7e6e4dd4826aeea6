import { createGame, record, replay } from 'tickstage';
import { expect, test } from 'vitest';
import { seeds } from '../support/games.js';
import { advance, Rock, randomGame } from '../support/mixed-games.js';
import { editAtRandom } from '../support/page-edits.js';

const STEPS = 90;

/** Returns how much the game did. */
function compare(seed) {
  const { random } = createGame({ objects: [], seed });
  const someSteps = () => Array.from({ length: random.int(1, 3) }, () => random.int(STEPS - 1));
  const make = randomGame(seed);

  const { game, log } = make();
  const recording = record(game, { keyframeEvery: 25 });
  const past = [{ hash: game.hash(), logged: log.length }];
  for (let step = 1; step <= STEPS; step++) {
    advance(game, step);
    past.push({ hash: game.hash(), logged: log.length });
  }
  const unbroken = [...log];

  let run = make();
  for (const stop of someSteps().sort((a, b) => a - b)) {
    advance(run.game, stop);
    const [save, soFar] = [run.game.save(), run.log];
    run = make();
    run.log.splice(0, Infinity, ...soFar);
    run.game.load(save);
  }
  advance(run.game, STEPS);
  expect(run.log, 'saved and loaded').toEqual(unbroken);
  expect(run.game.hash(), 'saved and loaded').toBe(past[STEPS].hash);

  const restored = make();
  const moments = someSteps()
    .sort((a, b) => a - b)
    .map((stop) => {
      advance(restored.game, stop);
      return { snapshot: restored.game.snapshot(), fork: restored.game.fork() };
    });
  advance(restored.game, STEPS);
  // Backwards and forwards, and after play that went another way.
  for (const { snapshot } of [...moments, ...moments.toReversed()]) {
    restored.game.restore(snapshot);
    expect(restored.game.hash(), `restored ${snapshot.step}`).toBe(past[snapshot.step].hash);
    restored.game.all()[0]?.destroy();
    restored.game.step(3);
  }
  const { snapshot, fork } = random.pick(moments);
  restored.game.restore(snapshot);
  for (const [name, each] of Object.entries({ forked: fork, restored: restored.game })) {
    restored.log.length = 0;
    advance(each, STEPS);
    expect(restored.log, name).toEqual(unbroken.slice(past[snapshot.step].logged));
    expect(each.hash(), name).toBe(past[STEPS].hash);
  }

  const replayed = make();
  replay(replayed.game, recording.export());
  replayed.game.step(STEPS);
  expect(replayed.log, 'replayed').toEqual(unbroken);

  for (const target of someSteps()) {
    recording.seek(target);
    expect(game.hash(), `sought ${target}`).toBe(past[target].hash);
  }
  log.length = 0;
  const from = game.stepCount;
  game.step(STEPS - from);
  expect(log, 'played on from a seek').toEqual(unbroken.slice(past[from].logged));
  return unbroken.length;
}

test('random games do the same unbroken, saved and loaded, restored, forked, replayed and rewound', {
  timeout: 0,
}, () => {
  let deeds = 0;
  for (const seed of seeds(24)) {
    try {
      deeds += compare(seed);
    } catch (error) {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    }
  }
  expect(deeds).toBeGreaterThan(10_000);
});

/** Returns how many edits the page made. */
function compareSeeks(seed) {
  const { random } = createGame({ objects: [], seed });
  const make = randomGame(seed);
  const { game } = make();
  const objects = [...new Set(game.all().map((me) => me.object))];
  // A recording follows a large world in other ways than a small one.
  if (seed % 3 === 0) for (let i = 0; i < 110; i++) game.spawn(Rock);
  advance(game, random.int(10));
  const recording = record(game, { keyframeEvery: 15 });
  const seen = (each) => [each.hash(), each.audio.currentMusic];
  const past = { [game.stepCount]: seen(game) };
  // First of the subscribers, so that it sees each step as it ended.
  const watching = game.settled$.subscribe(() => (past[game.stepCount] ??= seen(game)));
  const edits: string[] = [];
  const playUntil = (until) => {
    while (game.stepCount < until) {
      const edit = random.chance(0.2) ? editAtRandom(game, random, objects) : undefined;
      if (edit) edits.push(`${edit.name} after ${game.stepCount}`);
      advance(game, game.stepCount + 1);
      edit?.end();
    }
  };
  const expectStep = (each, how) =>
    expect(seen(each), `${how} ${each.stepCount}, with ${edits.join(', ')}`).toEqual(past[each.stepCount]);

  playUntil(40);
  recording.seek(random.int(20, 39));
  recording.discardFuture();
  for (let step = game.stepCount + 1; step <= 40; step++) delete past[step];
  playUntil(60);
  watching.unsubscribe();

  for (let left = 6; left > 0; left--) {
    const before = game.all();
    recording.seek(random.int(recording.firstStep, 57));
    expectStep(game, 'sought');
    for (const me of before) expect([me, undefined], 'a handle').toContain(game.get(me.id));
    game.step(3);
    expectStep(game, 'played on to');
  }
  expect(recording.lastStep).toBe(60);
  const copy = make().game;
  replay(copy, recording.export());
  copy.step(59 - copy.stepCount);
  expectStep(copy, 'replayed to');
  return edits.length;
}

test('random games that a page edits are sought and replayed as they were', { timeout: 0 }, () => {
  let edits = 0;
  for (const seed of seeds(6)) {
    try {
      edits += compareSeeks(seed);
    } catch (error) {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    }
  }
  expect(edits).toBeGreaterThan(50);
});
