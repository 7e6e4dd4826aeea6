export { type Goal, type Journey, pathOf, setJourney, startMove, startPath } from './journeys.js';
export type { Mover } from './motion.js';
export { SavedJourney } from './saved-journey.js';

import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { collisionsFeature } from '../collisions/index.js';
import { checkBoundary, type Mover, moveInstances } from './motion.js';
import { Separation } from './separation.js';
import { SteadyMotion } from './steady-motion.js';

function isBounded(kind: CompiledObject): boolean {
  return kind.mayHandle('outsideRoom') || kind.mayHandle('intersectBoundary');
}

/** Velocity, paths, `moveTo`, separation and tweens, and the events of the room's edge. */
export const motionFeature = defineFeature({
  name: 'motion',
  requires: [collisionsFeature],
  setup({ game, system }, core: Core<Mover>) {
    const { walls } = game.plugin(collisionsFeature);
    const separation = new Separation();
    const terrain = { core, walls, separation, steady: new SteadyMotion(walls, separation) };
    system({ during: 'motion' }, () => {
      const firstNewId = core.runtime.population.nextId;
      const rows = core.rows.gather();
      separation.plan(core, rows);
      moveInstances(terrain, rows, core.clock.halted);
      for (const me of core.roster(isBounded).items)
        if (me.id < firstNewId && me.updatesThisStep) checkBoundary(me, game.room);
    });
  },
});
