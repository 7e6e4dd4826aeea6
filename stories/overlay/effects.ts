import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { defineObject } from './types.js';

export const Splash = defineObject({
  name: 'splash',
  sprite: 'splash',
  on: { animationEnd: (me) => me.destroy() },
});

/** Thrown from the bank, it falls back to the water at `vars.surface`. */
export const Pea = defineObject({
  name: 'pea',
  sprite: 'pea',
  depth: -1,
  vars: { surface: 0 },
  on: {
    create(me) {
      Object.assign(me, { gravity: 0.14, hSpeed: me.game.random.float(-0.6, 0.6) });
      me.vSpeed = -me.game.random.float(3.2, 5);
    },
    step(me) {
      if (me.vSpeed < 0 || me.y < me.vars.surface) return;
      Object.assign(me.game.spawn(Splash, { x: me.x, y: me.y }), { xScale: 0.35, yScale: 0.35 });
      me.destroy();
    },
  },
});

const COLOURS = [palette.red, palette.gold, palette.blue, palette.pink, palette.leaf, palette.violet];

export const Confetti = defineObject({
  name: 'confetti',
  depth: -1,
  on: {
    create(me) {
      const { random } = me.game;
      const landing = { x: random.int(8, me.game.width - 8), y: random.int(10, 190) };
      me.tween(landing, random.int(25, 50), 'steps', { ease: 'cubicOut', id: 'burst' });
    },
    'tweenEnd.burst': (me) => me.tween({ y: me.y + 80, alpha: 0 }, 2, 'seconds', { ease: 'quadIn', id: 'fall' }),
    'tweenEnd.fall': (me) => me.destroy(),
    draw({ id, x, y, alpha, game }, gfx) {
      const flutter = maths.sin(game.stepCount * 9 + id * 47);
      gfx.rect(x + flutter * 2, y, 4, 1 + 3 * Math.abs(flutter), { color: COLOURS[id % COLOURS.length], alpha });
    },
  },
});
