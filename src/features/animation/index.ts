export type { Animating } from './animation.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { type Animating, prepareInstances } from './animation.js';

/** Plays each instance's sprite, and notes where it was before this step. */
export const animationFeature = defineFeature({
  name: 'animation',
  setup({ system }, core: Core<Animating>) {
    system({ during: 'prepare' }, () => prepareInstances(core.rows, core.clock.halted));
  },
});
