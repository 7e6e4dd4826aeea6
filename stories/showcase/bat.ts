import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { ram } from './blows.js';
import { Enemy, STRIKE_STEPS, WARNING_STEPS } from './enemy.js';
import { markLane } from './mark.js';
import { defineObject } from './types.js';

const DIVE_SPEED = 4;

/** Weaves closer, over water and all, and dives along a line. */
export const Bat = defineObject({
  name: 'bat',
  parent: Enemy,
  sprite: 'bat/move',
  blockedBy: ['walls'],
  vars: { hp: 2, pace: 1.1, range: 68, color: palette.sky as number, girth: 16, height: 18, hover: 5 },
  actions: {
    aim: (me) => markLane(me, DIVE_SPEED * (STRIKE_STEPS + 6), 6, WARNING_STEPS),
    strike(me) {
      me.speed = DIVE_SPEED;
      me.game.audio.play('roll', { at: me, pitch: 1.8 });
    },
  },
  during: {
    'well.hunting': {
      step(me) {
        me.inherited();
        me.direction += 55 * maths.sin(me.game.stepCount * 5 + me.id * 70);
      },
    },
    'well.striking': { 'collision.hero': ram },
  },
});
