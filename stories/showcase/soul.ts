import { palette } from '../assets/palette.js';
import { glow } from './drawing.js';
import { defineObject } from './types.js';

/** Flies from a slain monster to its pillar. */
export const Soul = defineObject({
  name: 'soul',
  sprite: 'bits/soul',
  layer: 'air',
  vars: { pillar: 0 },
  on: {
    create(me) {
      const { x, y } = me.game.get(me.vars.pillar) ?? me;
      me.tween({ x, y: y - 42 }, 45, 'steps', { id: 'flight', ease: 'backIn' });
    },
    'tweenEnd.flight'(me) {
      me.game.get(me.vars.pillar)?.send({ type: 'soul' });
      me.destroy();
    },
    draw(me, gfx) {
      glow(gfx, me.x, me.y - 4, 28, palette.sky, 0.7);
      gfx.self();
    },
  },
});
