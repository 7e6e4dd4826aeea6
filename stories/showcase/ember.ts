import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { flame, glow, shadow, write } from './drawing.js';
import { defineObject } from './types.js';

/** What the Warden kept. Taking it wins the game. */
export const Ember = defineObject({
  name: 'ember',
  sortOffset: -12,
  on: {
    // It floats to the middle of the hall before it can be taken, so that the player gets to see it.
    create: (me) =>
      me.tween({ x: me.game.room.width / 2, y: me.game.room.height * 0.4 }, 90, 'steps', {
        id: 'float',
        ease: 'sineInOut',
      }),
    'tweenEnd.float': (me) => (me.mask = { x: 0, y: 0, radius: 10 }),
    'collision.hero'(me) {
      burst(me, palette.gold, 80);
      me.game.audio.play('kindle');
      me.game.broadcast('onWayOut', me, { to: 'dawn' });
      me.destroy();
    },
    draw({ x, y, game }, gfx) {
      const top = y - 10 + 3 * maths.sin(game.stepCount * 4);
      shadow(gfx, x, y, 16);
      glow(gfx, x, top - 4, 80, palette.gold, 0.7);
      flame(gfx, x, top, game.stepCount);
      write(gfx, 'The ember', x, y - 40, { tint: palette.gold });
    },
  },
});
