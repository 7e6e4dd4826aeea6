import { TickstageError } from '../base/errors.js';
import type { Tape } from './tape.js';

const OTHER_CAUSES =
  'changed it from outside, other than input, send, broadcast and pause, or it is not deterministic: try verifyDeterminism.';

/** A replayed step has ended with another hash than the tape has for it. */
export function leftRecording(tape: Tape, step: number): TickstageError {
  const exact = tape.checkOf(step) < 0 || !(tape.checkOf(step - 1) < 0);
  const advice =
    step <= tape.importedUntil
      ? " Has the game's code or data been edited since the file was made? A recording plays only on the version " +
        `that made it, so record it again. If nothing was edited, something ${OTHER_CAUSES}`
      : ` Something ${OTHER_CAUSES}`;
  const problem = `The game has left its recording ${exact ? 'in' : 'by'} step ${step}: its hash differs.`;
  return new TickstageError(problem, { code: 'recording-left', advice });
}

export function recordingStopped(cause: TickstageError): TickstageError {
  const problem = 'This recording has stopped, because it had to start over and the game cannot be saved.';
  return new TickstageError(`${problem} ${cause.message}`, { code: 'recording-stopped', cause });
}
