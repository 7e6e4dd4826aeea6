import * as v from 'valibot';
import { TickstageError } from '../base/errors.js';
import { seal, unseal } from '../state/envelope.js';
import { Count, checked, Finite } from '../state/schema.js';
import { Tape } from './tape.js';

const TapeFile = v.object({
  firstStep: Count,
  save: v.string(),
  journal: v.array(v.object({ step: Count, text: v.string() })),
  checks: v.array(Finite),
  keepsSources: v.optional(v.boolean()),
  marks: v.array(v.object({ step: Count, arrivals: Count })),
});

/** Only the first keyframe is written. A replay makes the others as it goes. */
export function writeTape(tape: Tape, gameVersion: number): string {
  const { entries, firstStep, checks, marks, keepsSources } = tape;
  const unwritable = entries.find(({ kept }) => kept);
  if (unwritable) {
    throw new TickstageError(
      `Cannot export this recording: what reached the game after step ${unwritable.step} held a ` +
        `${unwritable.kept?.[0].constructor?.name}. Send events and resolve promises with plain data.`,
    );
  }
  const data = { firstStep, save: tape.keyframes[0].save, journal: entries, checks, marks, keepsSources };
  return seal('recording', { gameVersion, data: data as never, shared: [] });
}

export function readTape(text: string, gameVersion: number): Tape {
  const contents = unseal('recording', text);
  if (contents.gameVersion !== gameVersion) {
    throw new TickstageError(
      `it was made by version ${contents.gameVersion} of the game, and version ${gameVersion} would play it differently.`,
    );
  }
  const { firstStep, save, journal, checks, marks, keepsSources = true } = checked(TapeFile, contents.data, '');
  const tape = Object.assign(new Tape({ step: firstStep, save }), { checks, marks, keepsSources });
  tape.importedUntil = tape.lastStep;
  for (const { step, text: written } of journal) tape.addEntry({ step, text: written });
  return tape;
}
