import * as v from 'valibot';
import { Count, Fields } from '../../save/schema.js';
import { savedPart } from './part.js';

export const savedClock = savedPart({
  schema: v.object({ step: Count, paused: v.boolean(), frozenSteps: Count }),
  capture: ({ clock }) => ({ step: clock.stepCount, paused: clock.paused, frozenSteps: clock.frozenSteps }),
  prepare:
    ({ clock }, { step, paused, frozenSteps }) =>
    () =>
      Object.assign(clock, { stepCount: step, paused, frozenSteps, halted: paused }),
});

export const savedRandom = savedPart({
  schema: v.pipe(v.array(v.pipe(v.number(), v.integer())), v.length(4)),
  capture: ({ random }) => random.capture(),
  prepare: (world, state) => () => world.random.restore(state),
});

export const savedGlobals = savedPart({
  schema: Fields,
  capture: ({ globals }) => ({ ...globals }),
  prepare: (world, globals) => () => world.replaceGlobals(globals),
});
