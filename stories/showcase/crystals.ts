import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { glow } from './drawing.js';
import { Solid } from './solid.js';
import { defineObject } from './types.js';

/** The cold light of the crypt. */
export const Crystals = defineObject({
  name: 'crystals',
  parent: Solid,
  sprite: 'props/crystals',
  on: {
    draw(me, gfx) {
      glow(gfx, me.x, me.y - 6, 56, palette.blue, 0.55 + 0.12 * maths.sin(me.game.stepCount * 2 + me.x));
      me.inherited();
    },
  },
});
