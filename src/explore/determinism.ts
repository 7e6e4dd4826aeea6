import type { Game } from '../api/game.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { expectSame } from '../drivers/expect-same.js';
import { Harness } from './harness.js';
import { type Move, split } from './moves.js';
import type { ExploreOptions } from './types.js';

const SHARED = 'Look for Math.random, a wall clock, or a variable that games share.';
const HIDDEN = 'A restore misses state in a closure or a subscription. Keep it in vars, context or globals.';

/** Plays in two new games, and in a third that plays each move twice, with a restore between. Returns their first difference. */
async function difference(makeGame: () => Game, options: ExploreOptions, moves: readonly Move[]): Promise<unknown> {
  const runs = [0, 1, 2].map(() => new Harness(makeGame, options));
  const [first, second, restored] = runs;
  const compare = (other: Harness, run: string, advice: string): unknown => {
    try {
      return expectSame(first.game, other.game, run, advice);
    } catch (error) {
      return error;
    }
  };
  try {
    let found = compare(second, 'a second run', SHARED);
    for (const move of moves) {
      if (found) break;
      const snapshot = restored.world.saves.snapshot();
      for (const run of runs) await run.play(move);
      if (snapshot.isExact) {
        restored.world.saves.restore(snapshot);
        await restored.play(move);
      }
      found = compare(second, 'a second run', SHARED) ?? compare(restored, 'a run that was restored', HIDDEN);
    }
    return found;
  } finally {
    for (const run of runs) run.dispose();
  }
}

/** Throws if the game does not play these moves the same way each time, and names the step, instance and field. */
export async function checkDeterminism(
  makeGame: () => Game,
  options: ExploreOptions,
  moves: readonly Move[],
): Promise<void> {
  const found = await difference(makeGame, options, moves);
  if (!found) return;
  // Step by step is slow, so it only narrows down what is known to be there.
  const cause = (await difference(makeGame, options, split(moves, 1))) ?? found;
  throw new TickstageError(messageOf(cause), { code: 'not-deterministic' });
}
