import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { scatter } from '../shared/drawing.js';
import { glow } from './drawing.js';
import { defineObject } from './types.js';

const PIXELS_PER_MOTE = 3000;

/** Fireflies, dust or embers, drifting up through the whole room. */
export const Motes = defineObject({
  name: 'motes',
  depth: -100,
  vars: { color: palette.orange as number, age: 0 },
  on: {
    step: (me) => me.vars.age++,
    draw({ game: { room }, vars: { color, age } }, gfx) {
      for (let i = 1; i < (room.width * room.height) / PIXELS_PER_MOTE; i++) {
        const x = scatter(i) * room.width + 10 * maths.sin(age * 0.8 + i * 50);
        const y =
          room.height - ((scatter(i + 0.3) * room.height + age * (0.08 + scatter(i + 0.6) * 0.2)) % room.height);
        const alpha = Math.max(0, maths.sin(age * 1.3 + i * 77));
        glow(gfx, x + 0.5, y + 0.5, 6, color, alpha * 0.6);
        gfx.rect(x, y, 1, 1, { color, alpha });
      }
    },
  },
});
