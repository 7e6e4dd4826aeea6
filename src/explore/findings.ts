import type { Game } from '../api/game.js';
import { TickstageError } from '../base/errors.js';
import { record } from '../drivers/record.js';
import { checkDeterminism } from './determinism.js';
import { Harness, type Hit } from './harness.js';
import { holdSame, type Move, onlyHolds } from './moves.js';
import type { ExploreOptions, Finding } from './types.js';

/** No keyframe but the first is exported, so no other is needed. */
const NEVER = 2 ** 30;

export interface Played {
  readonly finding: Finding;
  /** The texts of the ink choices picked. */
  readonly choices: string[];
  /** The last move, in words. */
  readonly last: string | undefined;
  /** The hit that was wanted, as this run had it. */
  readonly hit: Hit | undefined;
}

/** A move that is about to be played, in words. */
function wordsOf({ controls, stories }: Harness, move: Move): string {
  const choice = move.choose && stories.named(move.choose[0])?.vars.choices[move.choose[1]];
  const deeds = [choice && `choose "${choice.text}"`, move.event, move.advance !== undefined && 'read on'];
  return [...controls.labelsOf(move), ...deeds].filter(Boolean).join(' + ');
}

/** Plays the moves in a new game, and records them. Throws unless their last step has the hit with this id. */
export async function playAnew(
  makeGame: () => Game,
  options: ExploreOptions,
  moves: readonly Move[],
  id?: string,
): Promise<Played> {
  const harness = new Harness(makeGame, options);
  const { game, stories } = harness;
  try {
    const recording = record(game, { keyframeEvery: NEVER, maxBytes: Number.MAX_SAFE_INTEGER });
    const choices: string[] = [];
    stories.picked = choices;
    const inputs: { step: number; words: string; steps: number; move: Move }[] = [];
    for (const move of moves) {
      const [words, last] = [wordsOf(harness, move), inputs.at(-1)];
      const goesOn =
        last?.words === words && holdSame(last.move, move) && (onlyHolds(move) || move.advance !== undefined);
      const isMomentary = move.tap || (move.held.length === 0 && move.advance === undefined && words !== '');
      if (goesOn) last.steps += move.steps;
      else inputs.push({ step: game.stepCount + 1, words, steps: isMomentary ? 1 : move.steps, move });
      await harness.play(move);
    }
    const hit = harness.hits.find((each) => each.id === id);
    if (id !== undefined && !hit) {
      await checkDeterminism(makeGame, options, moves);
      throw new TickstageError(
        `Not deterministic by step ${game.stepCount}: a new game does not have the ${id} that the same input led to. ` +
          'Look for a variable outside the game that its rules, a goal or an invariant read.',
        { code: 'not-deterministic' },
      );
    }
    const told = ({ step, words, steps }: (typeof inputs)[number]): string =>
      `step ${step}: ${words || 'nothing'}${steps > 1 ? ` for ${steps} steps` : ''}`;
    const finding = {
      recording: recording.export(),
      step: game.stepCount,
      inputs: inputs.filter(({ words }) => words !== '').map(told),
    };
    return { finding, choices, hit, last: inputs.map(told).at(-1) };
  } finally {
    harness.dispose();
  }
}
