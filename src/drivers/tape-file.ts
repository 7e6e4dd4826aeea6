import * as v from 'valibot';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import { seal, unseal } from '../state/envelope.js';
import { Count, checked, Finite } from '../state/schema.js';
import type { Entry } from './journal-entries.js';
import { textOfWorld } from './keyframes.js';
import { Marks } from './marks.js';
import { Tape } from './tape.js';

const Moment = v.object({ step: Count, arrivals: Count });
const SavedWorld = v.object({ step: Count, save: v.string() });
const TapeFile = v.object({
  firstStep: Count,
  save: v.string(),
  journal: v.array(
    v.union([v.object({ step: Count, text: v.string(), isSetting: v.optional(v.boolean()) }), SavedWorld]),
  ),
  changedSteps: v.optional(v.array(SavedWorld)),
  checks: v.array(Finite),
  keepsSources: v.optional(v.boolean()),
  marks: v.array(v.object({ ...Moment.entries, name: v.optional(v.string()), start: v.optional(Moment) })),
});

/** Of the keyframes, only those are written that a replay cannot make as it goes. */
export function writeTape(tape: Tape, core: Core): string {
  const { firstStep, checks, marks, keepsSources } = tape;
  const [first, ...later] = tape.keyframes;
  const write = (entry: Entry): object => {
    if ('world' in entry) return { step: entry.step, save: textOfWorld(core, entry.world) };
    if (!entry.kept) return entry;
    throw new TickstageError(
      `Cannot export this recording: what reached the game after step ${entry.step} held a ` +
        `${entry.kept[0].constructor?.name}. Send events and resolve promises with plain data.`,
    );
  };
  const data = {
    firstStep,
    save: textOfWorld(core, first.world),
    journal: tape.entries.map(write),
    changedSteps: later.filter(({ changed }) => changed).map(write),
    checks,
    marks: marks.all,
    keepsSources,
  };
  return seal('recording', { gameVersion: core.version, data: data as never, shared: [] });
}

export function readTape(text: string, gameVersion: number): Tape {
  const contents = unseal('recording', text);
  if (contents.gameVersion !== gameVersion) {
    throw new TickstageError(
      `it was made by version ${contents.gameVersion} of the game, and version ${gameVersion} would play it differently.`,
    );
  }
  const file = checked(TapeFile, contents.data, '');
  const { firstStep, save, journal, changedSteps = [], checks, marks, keepsSources = true } = file;
  const tape = new Tape({ step: firstStep, world: save });
  Object.assign(tape, { checks, marks: new Marks(marks), keepsSources });
  tape.importedUntil = tape.lastStep;
  for (const entry of journal) tape.addEntry('save' in entry ? { step: entry.step, world: entry.save } : entry);
  for (const { step, save: world } of changedSteps) {
    if (step <= firstStep) throw new TickstageError(`it changes step ${step}, which is before its start.`);
    tape.addKeyframe({ step, world, changed: true });
  }
  return tape;
}
