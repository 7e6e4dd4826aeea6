import type { Game } from '../api/game.js';
import { TickstageError } from '../base/errors.js';
import { type Core, coreOf } from '../core/core.js';
import { findDifference } from '../drivers/expect-same.js';
import { restoreWorld } from '../drivers/keyframes.js';
import { feedFrames, type InputFrame } from '../features/input/index.js';
import { exactSnapshot } from './rules.js';

const MOST_STEPS = 300;
/** Instances times steps, so that a large world gets a shorter trial. */
const BUDGET = 30_000;
const LEAST_STEPS = 10;

/** The names of the objects that have `streams`. */
export function objectsWithStreams(core: Core): string[] {
  return core.runtime.kinds.all.flatMap(({ name, streams }) => (streams ? name : []));
}

/** Every player holds and lets go of each action, at a rate of its own. */
function framesOf(game: Game, step: number): InputFrame[] {
  return game.inputs.map(({ player, bindings }) => ({
    actions: Object.keys(bindings).map((_, index) => Math.floor((step + 3 * player) / (4 + 3 * index)) % 2),
    pointer: null,
    joined: true,
  }));
}

/** Takes a step, and gives how many values came out of each instance's streams in it, by their label. */
function play(game: Game, step: number): Map<string, number> {
  const { scopes } = coreOf(game).clock.code;
  const before = new Map(Array.from(scopes.values(), (scope) => [scope, scope.emitted]));
  feedFrames(game, framesOf(game, step));
  game.step(1, { draw: false });
  const counts = new Map<string, number>();
  for (const [scope, emitted] of before) if (scope.emitted > emitted) counts.set(scope.label, scope.emitted - emitted);
  return counts;
}

function compare(runs: Game[], steps: number): void {
  const [unbroken, twin, restored] = runs;
  for (let step = 1; step <= steps && !runs.some(({ ended }) => ended); step++) {
    const [counts, , restoredCounts] = runs.map((game) => play(game, step));
    const labels = [...new Set([...counts.keys(), ...restoredCounts.keys()])];
    if (labels.length > 0 && unbroken.hash() !== restored.hash()) {
      // Then it is not the restores that make the difference, and the match will report a desync.
      if (unbroken.hash() !== twin.hash()) return;
      const found = findDifference(unbroken, restored);
      const uneven = labels.find((label) => counts.get(label) !== restoredCounts.get(label));
      const suspects = uneven ? [uneven] : labels;
      const own = suspects.find((label) => found?.place.endsWith(label.slice(label.indexOf('"'))));
      const what = found ? `${found.place} was ${found.left}, but ${found.right}` : 'the world was another';
      throw new TickstageError(
        `A match cannot roll back ${own ?? suspects.slice(0, 3).join(' or ')}: in step ${step} of a trial, ${what} ` +
          'with rollbacks. A rollback subscribes to streams again, so keep what operators such as take, skip and ' +
          'scan remember in vars.',
        { code: 'cannot-roll-back' },
      );
    }
    restoreWorld(coreOf(restored), exactSnapshot(coreOf(restored)));
  }
}

/**
 * Refuses a game whose streams remember something. RxJS does not tell which operators a stream has, so this plays
 * copies of the game with and without restores.
 */
export function tryStreams(core: Core): void {
  if (objectsWithStreams(core).length === 0) return;
  const { game } = core;
  const steps = Math.max(LEAST_STEPS, Math.min(MOST_STEPS, Math.floor(BUDGET / core.runtime.population.byId.size)));
  const [snapshot, hash] = [game.snapshot(), game.hash()];
  const runs: Game[] = [];
  try {
    while (runs.length < 3) {
      runs.push(game.fork());
      runs.at(-1)?.errors$.subscribe();
    }
    compare(runs, steps);
  } finally {
    for (const run of runs) run.dispose();
    // A handler that reaches its game through a variable has acted on the original.
    if (game.hash() !== hash) game.restore(snapshot);
  }
}
