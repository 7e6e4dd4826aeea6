export type { Drawable, DrawSystem } from './draw-system.js';
export { NOBODY } from './draw-system.js';
export { drawRow, sortKeyByY } from './row-sprite.js';

import { DRAW_PHASES } from '../../clock/phases.js';
import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { camerasFeature } from '../cameras/index.js';
import { roomsFeature } from '../rooms/index.js';
import { type Drawable, DrawSystem } from './draw-system.js';

/** Records the draw list: scenery, sprites, draw events and the draws of plugins. */
export const drawingFeature = defineFeature({
  name: 'drawing',
  requires: [roomsFeature, camerasFeature],
  setup({ game, system }, core: Core<Drawable>) {
    const make = (): DrawSystem => new DrawSystem(core, game.plugin(roomsFeature), game.plugin(camerasFeature));
    const drawing = make();
    core.stepper.draw = (emit) => drawing.record(emit);
    for (const phase of DRAW_PHASES) core.stepper.onPhase(phase, () => drawing.runPhase(phase));
    system({ during: 'prepare' }, () => {
      if (core.clock.halted) for (const me of core.runtime.population.everyone.items) me.holdFlash();
    });
    core.hooks.on('redefine', () => Object.assign(drawing, make()));
    return drawing;
  },
});
