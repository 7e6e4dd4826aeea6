import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { shadow } from './drawing.js';
import { defineObject } from './types.js';

/** The parent of all that stands in the way. */
export const Solid = defineObject({
  name: 'solid',
  mask: { x: -6, y: -7, width: 12, height: 8 },
  vars: { girth: 26 },
  on: {
    crush(me) {
      burst(me, palette.stone, 30);
      me.game.audio.play('strike', { at: me, pitch: 0.6 });
      me.destroy();
    },
    draw(me, gfx) {
      shadow(gfx, me.x + 1, me.y + 1, me.vars.girth);
      gfx.self();
    },
  },
});
