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

function refusal(unbroken: Game, restored: Game, step: number, suspects: string[]): TickstageError {
  const found = findDifference(unbroken, restored);
  // A label and a place both end in their instance, as in `"turret" 3`.
  const owner = suspects.find((label) => found?.place.endsWith(label.slice(label.indexOf('"'))));
  const what = found ? `${found.place} was ${found.left}, but ${found.right}` : 'the world was another';
  return new TickstageError(
    `A match cannot roll back ${owner ?? suspects.slice(0, 3).join(' or ')}: in step ${step} of a trial, ${what} with ` +
      'rollbacks. A rollback subscribes to streams again, so keep what operators such as take, skip and scan remember ' +
      'in vars.',
    { code: 'cannot-roll-back' },
  );
}

function compare(fork: () => Game, steps: number): void {
  const [unbroken, restored] = [fork(), fork()];
  const core = coreOf(restored);
  for (let step = 1; step <= steps && !unbroken.ended && !restored.ended; step++) {
    const [counts, restoredCounts] = [play(unbroken, step), play(restored, step)];
    const labels = [...new Set([...counts.keys(), ...restoredCounts.keys()])];
    if (labels.length > 0 && unbroken.hash() !== restored.hash()) {
      const twin = fork();
      for (let each = 1; each <= step && !twin.ended; each++) play(twin, each);
      // Then it is not the restores that make the difference, and the match will report a desync.
      if (unbroken.hash() !== twin.hash()) return;
      const uneven = labels.filter((label) => counts.get(label) !== restoredCounts.get(label));
      throw refusal(unbroken, restored, step, uneven.length > 0 ? uneven : labels);
    }
    if (core.clock.code.scopes.size > 0) restoreWorld(core, exactSnapshot(core));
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
  const fork = (): Game => {
    const run = game.fork();
    run.errors$.subscribe();
    runs.push(run);
    return run;
  };
  try {
    compare(fork, steps);
  } finally {
    for (const run of runs) run.dispose();
    // A handler that reaches its game through a variable has acted on the original.
    if (game.hash() !== hash) game.restore(snapshot);
  }
}
