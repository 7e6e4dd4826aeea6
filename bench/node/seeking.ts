import { record } from 'tickstage';
import { inspectGame } from 'tickstage/inspection';
import showcase from '../../stories/showcase/index.js';
import { playUntil } from '../../tests/stories/showcase-bot.js';
import { compare, type Result } from '../measure.js';

const TEN_MINUTES_STEPS = 10 * 60 * 60;
const MAX_REPLAYED_STEPS = 60;
/** One less than the gap between keyframes, so that the targets fall at every distance from one. */
const STRIDE_STEPS = 59;

export function seeking(): Result[] {
  const game = showcase.create();
  const recording = record(game);
  playUntil(game, () => game.stepCount >= TEN_MINUTES_STEPS, TEN_MINUTES_STEPS);
  let replayed = 0;
  inspectGame(game, new AbortController().signal).timePhases((name, work) => {
    if (name === 'wholeStep') replayed++;
    work();
  });
  let most = 0;
  for (let step = TEN_MINUTES_STEPS; step >= 0; step -= STRIDE_STEPS) {
    replayed = 0;
    recording.seek(step);
    most = Math.max(most, replayed);
  }
  const work = 'Most steps replayed by a seek in ten minutes of the showcase / the limit';
  return [compare(work, [most], [MAX_REPLAYED_STEPS], 1, 'steps')];
}
