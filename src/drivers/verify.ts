import { type Actor, childrenOf, isMachine, isPromise } from '../actors/xstate/internals.js';
import type { Game } from '../api/game.js';
import { onlyKeys, whole } from '../base/checks.js';
import { getOrMake } from '../base/collections.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { SeededRandom } from '../base/random.js';
import { coreOf } from '../core/core.js';
import { expectSame } from './expect-same.js';
import { RollbackCheck } from './rollback-check.js';

/** Options of `verifyDeterminism`. */
export interface VerifyOptions<G extends Game = Game> {
  /** 300 by default. */
  steps?: number;
  /** Steps between saves: 1 by default. */
  saveEvery?: number;
  /** Adds a run that goes back this many steps after each step, and plays them again, as a network game does. */
  rollback?: number;
  /**
   * Plays the game: it is called before each step of each run, also a step that is played again, so let it depend
   * only on its arguments. By default every action of every player is pressed at random.
   */
  input?: (game: G, step: number) => void;
  /** Of that random input. */
  seed?: number;
}

const TOGGLE_CHANCE = 0.08;
/** How many `await`s in a row a promise may take within one step. */
const MICROTASKS = 100;

/**
 * For tests. Runs a game four times side by side: unbroken, once more, without draw events, and saved and loaded
 * into a fresh game again and again. Throws at the first difference, naming its step, instance and field.
 * With `rollback` there is a fifth run.
 * Once the game invokes a promise, the check has to wait for it, and returns a promise itself: return or await that.
 */
export function verifyDeterminism<G extends Game>(
  makeGame: () => G,
  options: VerifyOptions<G> = {},
): Promise<void> | undefined {
  const check = runSideBySide(makeGame, options);
  const finish = async (): Promise<void> => {
    do for (let i = 0; i < MICROTASKS; i++) await undefined;
    while (!check.next().done);
  };
  return check.next().done ? undefined : finish();
}

/** Yields whenever promises must get their turn. */
function* runSideBySide<G extends Game>(makeGame: () => G, options: VerifyOptions<G>): Generator<void> {
  onlyKeys(options, ['steps', 'saveEvery', 'rollback', 'input', 'seed'], 'verifyDeterminism');
  const { steps = 300, saveEvery = 1, rollback = 0, seed = 0 } = options;
  whole(steps, 'The steps of verifyDeterminism', 1);
  whole(saveEvery, 'The saveEvery of verifyDeterminism', 1);
  whole(rollback, 'The rollback of verifyDeterminism', 0);
  const runs = Array.from({ length: rollback > 0 ? 5 : 4 }, () => makeGame());
  if (new Set(runs).size < runs.length)
    throw new TickstageError('verifyDeterminism needs a function that makes a new game each time.');
  const [unbroken, second, undrawn] = runs;
  const input = options.input ?? randomInput(unbroken, seed);
  const restarting = new Set<string>();
  const settled = new Set<string>();
  function* settlePromises(): Generator<void, [string, Actor][]> {
    if (runs.every((game) => pendingPromises(game).length === 0)) return [];
    const before = pendingPromises(unbroken);
    yield;
    const pending = pendingPromises(unbroken);
    const waiting = new Set(pending.map(([, actor]) => actor));
    for (const [name, actor] of before) if (!waiting.has(actor)) settled.add(name);
    return pending;
  }
  const compare = (): void => {
    expectSame(unbroken, second, 'a second run', 'Look for Math.random, a wall clock, or a variable that games share.');
    expectSame(unbroken, undrawn, 'a run without draw events', 'A draw handler changes the core. Move that to "step".');
    expectSame(unbroken, runs[3], 'a run that was saved and loaded', adviceOnLoading(restarting));
  };
  try {
    compare();
    const rolled = rollback > 0 ? new RollbackCheck(runs[4], unbroken, rollback) : undefined;
    for (let done = 0; done < steps && !unbroken.ended; done++) {
      if (done % saveEvery === 0) {
        noteRestarting(unbroken, restarting);
        const [old, fresh] = [runs[3], makeGame()];
        runs[3] = fresh;
        coreOf(fresh).saves.load(saveAt(old), 'exact');
        old.dispose();
      }
      const step = unbroken.stepCount + 1;
      yield* settlePromises();
      for (const game of runs) {
        input(game, step);
        game.step(1, { draw: game !== undrawn });
      }
      compare();
      if (!rolled) continue;
      for (const again of rolled.stepsToRepeat()) {
        if (pendingPromises(runs[4]).length > 0) yield;
        input(runs[4], again);
        runs[4].step(1, { draw: again === step });
      }
    }
    const stuck = (yield* settlePromises()).find(([name]) => !settled.has(name));
    if (stuck) {
      throw new TickstageError(
        `The promise ${stuck[0]} never settled, so what comes after it was not checked. verifyDeterminism waits for ` +
          'no timer or network: in the test, provide an actor that resolves at once.',
      );
    }
  } finally {
    for (const game of runs) game.dispose();
  }
}

function saveAt(game: Game): string {
  try {
    return game.save();
  } catch (cause) {
    throw new TickstageError(`After step ${game.stepCount}: ${messageOf(cause)}`, { cause });
  }
}

function randomInput(sample: Game, seed: number): (game: Game, step: number) => void {
  const random = new SeededRandom(seed, () => {});
  const switches = sample.inputs.flatMap(({ player, bindings }) => [
    ...Object.values(bindings).flatMap((bound) =>
      bound.slice(0, 1).map((code) => (game: Game, isOn: boolean) => game.inputs[player].press(code, Number(isOn))),
    ),
    ...(sample.inputs.length > 1
      ? [(game: Game, isOut: boolean) => game.inputs[player][isOut ? 'leave' : 'join']()]
      : []),
  ]);
  const downIn = new Map<number, boolean[]>();
  return (game, step) => {
    const before = downIn.get(step - 1);
    const down = getOrMake(downIn, step, () =>
      switches.map((_, index) => (before?.[index] ?? false) !== random.chance(TOGGLE_CHANCE)),
    );
    for (const [index, set] of switches.entries()) set(game, down[index]);
  };
}

function pendingPromises(game: Game): [name: string, actor: Actor][] {
  const { population, promises } = coreOf(game).runtime;
  const held = promises.settled();
  return [...population.byId.values()].flatMap(({ kind, chart }) =>
    [...(chart?.offspring ?? [])]
      .filter((actor) => isPromise(actor) && !held.has(actor))
      .map((actor): [string, Actor] => [
        `"${typeof actor.src === 'string' ? actor.src : actor.id}" of "${kind.name}"`,
        actor,
      ]),
  );
}

function noteRestarting(game: Game, found: Set<string>): void {
  for (const { kind, streams, chart } of coreOf(game).runtime.population.byId.values()) {
    if (streams) found.add(`the streams of "${kind.name}"`);
    const actors = chart?.made ? childrenOf(chart.made).map(([, child]) => child) : [];
    for (const actor of actors) {
      if (!isMachine(actor.logic)) found.add(`the invoked actor "${actor.id}" of "${kind.name}"`);
      actors.push(...childrenOf(actor).map(([, child]) => child));
    }
  }
}

function adviceOnLoading(restarting: ReadonlySet<string>): string {
  const advice = 'A save misses state in a closure or a subscription. Keep it in vars, context or globals.';
  return restarting.size === 0 ? advice : `${advice} These start again on load: ${[...restarting].join(', ')}.`;
}
