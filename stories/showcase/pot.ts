import { palette } from '../assets/palette.js';
import { burst } from './burst.js';
import { Heart } from './heart.js';
import { Solid } from './solid.js';
import { defineObject, FULL_HEARTS } from './types.js';

/** Breaks at a blow, and has a heart inside for a hero who needs one. */
export const Pot = defineObject({
  name: 'pot',
  parent: Solid,
  sprite: 'props/pot',
  vars: { girth: 20 },
  on: {
    hit: (me) => me.send({ type: 'crush' }),
    crush(me) {
      if (me.game.globals.hearts < FULL_HEARTS) me.game.spawn(Heart, { x: me.x, y: me.y });
      burst(me, palette.clay, 22);
      me.inherited();
    },
  },
});
