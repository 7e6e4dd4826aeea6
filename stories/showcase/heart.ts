import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { shadow } from './drawing.js';
import { defineObject, FULL_HEARTS } from './types.js';

export const Heart = defineObject({
  name: 'heart',
  mask: { x: 0, y: -3, radius: 7 },
  on: {
    'collision.hero'(me) {
      const { globals, audio } = me.game;
      if (globals.hearts <= 0 || globals.hearts >= FULL_HEARTS) return;
      globals.hearts++;
      audio.play('blip');
      burst(me, palette.pink, 16);
      me.destroy();
    },
    draw({ x, y, game }, gfx) {
      shadow(gfx, x, y, 12);
      gfx.sprite('bits/heart', x, y - 4 + 1.5 * maths.sin(game.stepCount * 6));
    },
  },
});
