export { defineTimeline, type TimelinePlayer, type Timelines } from './timelines.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { type TimelinePlayer, Timelines } from './timelines.js';

/** Code that runs at set moments. */
export const timelinesFeature = defineFeature({
  name: 'timelines',
  setup({ system }, core: Core<TimelinePlayer>) {
    const timelines = new Timelines(core.options.timelines ?? []);
    system({ during: 'timelines' }, () => timelines.runPhase());
    core.hooks.on('swap', () => timelines.findPlayers(core.runtime.population.byId.values()));
    core.hooks.on('redefine', () => Object.assign(timelines, new Timelines(core.options.timelines ?? [])));
    return timelines;
  },
});
