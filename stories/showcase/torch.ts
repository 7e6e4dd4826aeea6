import { firelight, flame } from './drawing.js';
import { defineObject } from './types.js';

/** Hangs on a wall, and is placed at its foot. */
export const Torch = defineObject({
  name: 'torch',
  on: {
    draw({ x, y, game }, gfx) {
      firelight(gfx, x, y - 12, game.stepCount);
      gfx.sprite('props/sconce', x, y);
      flame(gfx, x, y - 16, game.stepCount);
    },
  },
});
