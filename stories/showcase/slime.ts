import { palette } from '../assets/palette.js';
import { leap, pound } from './blows.js';
import { burst } from './burst.js';
import { Enemy, STRIKE_STEPS, WARNING_STEPS } from './enemy.js';
import { Hero } from './hero.js';
import { markSpot } from './mark.js';
import { defineObject } from './types.js';

const SPLASH_RADIUS = 16;

/** Hops onto the spot where the hero stood. */
export const Slime = defineObject({
  name: 'slime',
  parent: Enemy,
  sprite: 'slime/move',
  vars: { jump: 0 },
  actions: {
    aim(me) {
      me.vars.jump = me.distanceTo(Hero);
      markSpot(me, me.vars.jump, SPLASH_RADIUS, WARNING_STEPS + STRIKE_STEPS);
    },
    strike: (me) => leap(me, me.vars.jump, STRIKE_STEPS),
    land(me) {
      me.speed = 0;
      pound(me, SPLASH_RADIUS - 2);
      burst(me, palette.orange, 20, 0);
      me.game.audio.play('pop', { at: me, pitch: 0.6, volume: 0.6 });
    },
  },
});
