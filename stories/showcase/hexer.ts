import { palette } from '../assets/palette.js';
import { glow } from './drawing.js';
import { Enemy, WARNING_STEPS } from './enemy.js';
import { Hero } from './hero.js';
import { markLane } from './mark.js';
import { cast } from './orb.js';
import { defineObject } from './types.js';

const COMFORT_PIXELS = 70;
const FAN = [-24, 0, 24];

/** Keeps its distance, and casts a fan of spells. */
export const Hexer = defineObject({
  name: 'hexer',
  parent: Enemy,
  sprite: 'hexer/move',
  vars: { pace: 0.5, range: 100, height: 28, color: palette.pink as number },
  actions: {
    aim(me) {
      for (const angle of FAN) markLane(me, 48, 2, WARNING_STEPS, me.direction + angle);
    },
    strike: (me) => cast(me, FAN),
  },
  during: {
    'well.warning': {
      draw(me, gfx) {
        glow(gfx, me.x + 9 * me.xScale, me.y - 25, 30, palette.orange, 0.9);
      },
    },
    'well.recovering': {
      step(me) {
        if (me.distanceTo(Hero) < COMFORT_PIXELS)
          Object.assign(me, { direction: me.directionTo(Hero) + 180, speed: 1 });
      },
    },
  },
});
