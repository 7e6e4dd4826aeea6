import * as v from 'valibot';
import type { CompiledObject } from '../actors/compiled-object.js';
import { replaceFields } from '../base/data.js';
import { Count, Fields } from '../state/schema.js';
import { defineFeature } from './feature.js';

function pollsAlways(kind: CompiledObject): boolean {
  return kind.hasMachine && kind.boundMachine.hasAlways;
}

/** What runs in any game: timers, the step events and `always`, and the state of the clock, the dice and the globals. */
export const basics = defineFeature({
  name: 'basics',
  setup({ system }, core) {
    const { clock, time, random, globals } = core;
    const { population, dispatcher, promises } = core.runtime;
    // Rows come first, so that what a settled promise spawns is not prepared in this step.
    system({ name: 'rows', during: 'prepare' }, () => core.rows.gather());
    system({ name: 'promises', during: 'prepare' }, () => promises.release());
    system({ during: 'timeSources' }, () => time.runPhase());
    system({ during: 'alarms' }, () => clock.timers.fireAll(clock.timers.tick('alarms', clock.halted)));
    system({ during: 'release' }, () => time.freeOrphans());
    for (const type of ['beginStep', 'step', 'endStep'] as const) {
      const event = Object.freeze({ type });
      system({ during: type }, () => dispatcher.followEach(population.hearing(type).items, event, clock.halted));
    }
    system({ during: 'always' }, () => {
      const { items } = core.roster(pollsAlways);
      for (let i = 0, count = items.length; i < count; i++) {
        if (items[i].table.always && items[i].updatesThisStep) dispatcher.checkAlways(items[i]);
      }
    });

    core.keep('clock', {
      schema: v.object({
        step: Count,
        paused: v.boolean(),
        frozenSteps: Count,
        pauses: v.optional(v.array(v.string())),
      }),
      capture: () => ({
        step: clock.stepCount,
        paused: clock.paused,
        frozenSteps: clock.frozenSteps,
        // Left out unless one has a name, for every key counts in the hash.
        ...(clock.pauses.at(-1) && { pauses: [...clock.pauses] }),
      }),
      prepare:
        ({ step, paused, frozenSteps, pauses = paused ? [''] : [] }) =>
        () =>
          Object.assign(clock, { stepCount: step, pauses, frozenSteps, halted: paused }),
    });
    core.keep('random', {
      schema: v.pipe(v.array(v.pipe(v.number(), v.integer())), v.length(4)),
      capture: () => random.capture(),
      prepare: (state) => () => random.restore(state),
    });
    core.keep('globals', {
      schema: Fields,
      capture: () => ({ ...globals }),
      prepare: (saved) => () => replaceFields(globals, saved),
    });
  },
});
