import { maths } from 'tickstage';
import { palette } from '../assets/palette.js';
import { scatter } from '../shared/drawing.js';
import { glow } from './drawing.js';
import { HORIZON, MOON, PLATFORM, ROOM_WIDTH, SCREEN } from './marks.js';
import { defineObject } from './types.js';

const RAINDROPS = 170;
const RIPPLES = 50;

/** The sunset only dims at first, and then gives way to the night sky. */
const darkness = (night: number): number => maths.clamp((night - 0.35) / 0.45, 0, 1);

/** The sky, the light and the rain. The story tweens `night` and `rain` between 0 and 1, and the rest follows. */
export const Weather = defineObject({
  name: 'weather',
  depth: -100,
  vars: { night: 0, rain: 0, rainSound: null as number | null },
  on: {
    step({ vars, game }) {
      if (vars.rain > 0.3) vars.rainSound ??= game.audio.play('rain', { loop: true });
      else if (vars.rainSound !== null) {
        game.audio.stop(vars.rainSound);
        vars.rainSound = null;
      }
    },
    cleanUp({ vars, game }) {
      if (vars.rainSound !== null) game.audio.stop(vars.rainSound);
    },
    preDraw({ vars, game }, gfx) {
      gfx.sprite('sunset', 0, 0);
      gfx.sprite('nightfall', 0, 0, { alpha: darkness(vars.night) });
      for (let i = 1; i < RIPPLES; i++) {
        const [x, near] = [scatter(i) * SCREEN.width, scatter(i + 0.4)];
        const alpha = 0.3 * Math.max(0, maths.sin(game.stepCount * 1.5 + i * 70));
        const y = Math.round(HORIZON + 3 + near * (SCREEN.height - HORIZON));
        gfx.rect(x + 3 * maths.sin(game.stepCount + i * 40), y, 4 + near * 12, 1, { color: palette.cream, alpha });
      }
    },
    // Over every instance, and under the lights, which are in drawEnd.
    draw({ vars: { night, rain }, game }, gfx) {
      gfx.rect(0, 0, ROOM_WIDTH, SCREEN.height, { color: palette.slate, alpha: night * 0.85, blend: 'multiply' });
      for (let i = 1; i < RAINDROPS * rain; i++) {
        const fall = (game.stepCount / 36 + scatter(i + 0.2)) % 1.2;
        const [x, ground] = [scatter(i) * ROOM_WIDTH, PLATFORM.top + scatter(i + 0.7) * 96];
        const look = { color: palette.ice, alpha: 0.3 };
        const [dropX, dropY] = [x + (1 - fall) * 40, ground * fall];
        if (fall < 1) gfx.line(dropX + 2, dropY - 7, dropX, dropY, { ...look, width: 0.6 });
        else gfx.circle(x, ground, 1 + (fall - 1) * 16, { ...look, yScale: 0.35, outline: 1 });
      }
    },
    postDraw({ vars }, gfx) {
      const shine = darkness(vars.night) * (1 - vars.rain * 0.7);
      gfx.circle(MOON.x, MOON.y, MOON.radius, { color: palette.cream, alpha: shine });
      glow(gfx, MOON.x, MOON.y, 44, palette.sky, shine * 0.5);
    },
  },
});
