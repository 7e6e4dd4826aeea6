import { defineObject } from 'tickstage';
import { createMachine } from 'xstate';

export const Player = defineObject({
  name: 'player',
  mask: { radius: 8 },
  machine: createMachine({
    initial: 'walking',
    states: {
      walking: { on: { 'pressed.dash': 'dashing' } },
      dashing: { entry: 'dash', after: { 200: 'walking' } },
    },
  }),
  actions: {
    dash(me) {
      me.speed = 9;
    },
  },
  during: {
    walking: {
      step(me) {
        me.hSpeed = 3 * me.game.input.axis('left', 'right');
        me.vSpeed = 3 * me.game.input.axis('up', 'down');
        me.speed = Math.min(me.speed, 3);
      },
    },
  },
  on: {
    draw(me, gfx) {
      gfx.circle(me.x, me.y, 10, { color: me.matches('dashing') ? 0xffffff : 0x44ccff });
    },
  },
});
