import { createMachine } from 'xstate';
import { palette } from '../assets/palette.js';
import { flame, halo, write } from './drawing.js';
import { drawCamp } from './title.js';
import { defineObject, SCREEN } from './types.js';

export const Ending = defineObject({
  name: 'ending',
  machine: createMachine({
    initial: 'basking',
    states: {
      basking: { after: { 2000: 'asking' } },
      asking: { on: { 'pressed.confirm': { actions: 'startOver' } } },
    },
  }),
  actions: { startOver: (me) => me.game.broadcast('onWayOut', me, { to: 'title' }) },
  on: {
    draw(me, gfx) {
      const { globals, stepCount, stepsPerSecond } = me.game;
      const middle = SCREEN.width / 2;
      const seconds = Math.floor(globals.stepsPlayed / stepsPerSecond);
      const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
      drawCamp(gfx, 'dawn', stepCount);
      halo(gfx, 296, 90, 50, palette.gold, 0.6);
      flame(gfx, 296, 94, stepCount);
      write(gfx, 'The dawn returns', middle, 22, { scale: 3, tint: palette.gold });
      write(gfx, `Time ${time}   Falls ${globals.falls}`, middle, 58);
      if (me.matches('asking')) write(gfx, 'Press Enter or tap', middle, 200);
    },
  },
});
