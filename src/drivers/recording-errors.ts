import { TickstageError } from '../base/errors.js';
import { SAVEABLE_TIMERS } from '../clock/code-timers.js';
import type { WorldSnapshot } from '../core/saves.js';

const OTHER_CAUSES = 'outside the world has a say in its rules, or it is not deterministic: try verifyDeterminism.';

/** A replayed step has ended with another hash than the tape has for it. */
export function leftRecording(
  tape: { checkOf(step: number): number; importedUntil: number },
  step: number,
): TickstageError {
  const exact = tape.checkOf(step) < 0 || !(tape.checkOf(step - 1) < 0);
  const advice =
    step <= tape.importedUntil
      ? " Has the game's code or data been edited since the file was made? A recording plays only on the version " +
        `that made it, so record it again. If nothing was edited, something ${OTHER_CAUSES}`
      : ` Something ${OTHER_CAUSES}`;
  const problem = `The game has left its recording ${exact ? 'in' : 'by'} step ${step}: its hash differs.`;
  return new TickstageError(problem, { code: 'recording-left', advice });
}

/** A snapshot that the recording needs would not bring back the very world. */
export function worldNotKept(action: string, { step, problem }: WorldSnapshot): TickstageError {
  const why = problem ?? `a wait that a stream or invoked actor began after it had started. ${SAVEABLE_TIMERS}`;
  return new TickstageError(
    `Cannot ${action}: the recording began, or the page changed the game, in step ${step}, and could not copy ${why}.`,
    { code: problem ? 'unsavable' : 'wait-dropped' },
  );
}

export function seekDroppedWait(): TickstageError {
  const problem = 'A seek has failed, and code that was waiting on a timer has lost it. The recording starts over.';
  return new TickstageError(problem, { code: 'wait-dropped', advice: ` ${SAVEABLE_TIMERS}.` });
}
