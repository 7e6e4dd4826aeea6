import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { glow } from './drawing.js';
import { Subject } from './people.js';
import { defineObject } from './types.js';

export const Scenery = defineObject({ name: 'scenery' });

export const Office = defineObject({
  name: 'office',
  sprite: 'office',
  on: {
    drawEnd({ x, y, game }, gfx) {
      for (const across of [-33, 33]) glow(gfx, x + across, y - 24, 30, palette.orange, 0.4);
      for (let i = 0; i < 6; i++) {
        const age = (game.stepCount / 300 + i / 6) % 1;
        gfx.circle(x + 35 - age * age * 30, y - 93 - age * 26, 2 + age * 5, {
          color: palette.mist,
          alpha: 0.3 * (1 - age),
        });
      }
    },
  },
});

export const Lamp = defineObject({
  name: 'lamp',
  sprite: 'lamp',
  vars: { light: 0 },
  on: {
    turn(me, { on }) {
      me.imageIndex = Number(on);
      me.tween({ vars: { light: Number(on) } }, 20, 'steps');
    },
    drawEnd({ x, y, vars, game }, gfx) {
      const light = vars.light * (0.95 + 0.05 * maths.sin(game.stepCount * 11 + x));
      glow(gfx, x, y - 46, 14, palette.gold, light);
      glow(gfx, x, y - 30, 70, palette.orange, light * 0.45);
      glow(gfx, x, y + 10, 60, palette.gold, light * 0.35, 0.3);
      for (let i = 0; i < 12; i++) {
        const width = 12 - i / 2 + 5 * maths.sin(game.stepCount * 3 + i * 130);
        gfx.rect(x - width / 2, 164 + i * 3, width, 1, { color: palette.gold, alpha: light * (0.6 - i * 0.045) });
      }
    },
  },
});

/** The lever and its signal are one sprite: on is danger. */
export const Lever = defineObject({
  name: 'lever',
  parent: Subject,
  sprite: 'signal',
  on: {
    turn: (me, { on }) => (me.imageIndex = Number(on)),
    drawEnd: (me, gfx) => glow(gfx, me.x + 25, me.y - 68, 18, me.imageIndex ? palette.red : palette.leaf, 0.9),
  },
});

/** Placed by its front end. Turned off, it has nobody in the cab. */
export const Train = defineObject({
  name: 'train',
  sprite: 'train',
  on: {
    turn: (me, { on }) => (me.imageIndex = Number(!on)),
    drawEnd({ x, y }, gfx) {
      glow(gfx, x + 22, y - 16, 50, palette.gold, 0.5, 0.3);
      glow(gfx, x - 100, y - 30, 110, palette.orange, 0.3, 0.25);
    },
  },
});
