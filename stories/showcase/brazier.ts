import { firelight, flame } from './drawing.js';
import { Solid } from './solid.js';
import { defineObject } from './types.js';

/** A bowl of fire on a stand. */
export const Brazier = defineObject({
  name: 'brazier',
  parent: Solid,
  sprite: 'props/brazier',
  on: {
    draw(me, gfx) {
      firelight(gfx, me.x, me.y - 8, me.game.stepCount);
      me.inherited();
      flame(gfx, me.x, me.y - 16, me.game.stepCount);
    },
  },
});
