import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const Clock = defineObject({
  name: 'clock',
  on: {
    draw({ game, x, y }, gfx) {
      const along = (angle: number, reach: number) =>
        [x + reach * maths.sin(angle), y - reach * maths.cos(angle)] as const;
      gfx.circle(x, y + 60, 40, { yScale: 0.2, color: palette.ink, alpha: 0.5 });
      gfx.circle(x, y, 50, { color: palette.cream });
      gfx.circle(x, y, 53, { color: palette.clay, outline: 5 });
      for (let hour = 0; hour < 12; hour++) {
        gfx.line(...along(hour * 30, hour % 3 ? 40 : 36), ...along(hour * 30, 44), { color: palette.slate, width: 2 });
      }
      gfx.line(x, y, ...along(300 + game.stepCount / 6, 24), { color: palette.ink, width: 4 });
      gfx.line(x, y, ...along(game.stepCount * 2, 38), { color: palette.red, width: 2 });
      gfx.circle(x, y, 4, { color: palette.ink });
    },
  },
});

const BARS = [palette.red, palette.orange, palette.gold, palette.leaf, palette.sky, palette.violet];

const Chart = defineObject({
  name: 'chart',
  on: {
    draw({ game: { stepCount }, x, y }, gfx) {
      const [width, height] = [120 + 16 * maths.sin(stepCount * 2), 104 + 20 * maths.cos(stepCount * 1.3)];
      // The corners keep their size while the rest stretches.
      gfx.nineSlice('panel', x - width / 2, y - height / 2, width, height);
      for (const [i, color] of BARS.entries()) {
        const tall = 32 + 24 * maths.sin(stepCount * 3 + i * 40);
        gfx.rect(x - 41 + i * 14, y + 30 - tall, 12, tall, { color });
      }
    },
  },
});

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: [
    { object: Clock, x: 80, y: 86 },
    { object: Chart, x: 230, y: 90 },
  ],
});

export default {
  title: 'Shapes and nine-slices',
  about: 'Circles, lines, rectangles and stretchy panels, drawn in the same batches as sprites.',
  create: () => createGame({ sprites, objects: [Clock, Chart], rooms: [room] }),
} satisfies Story;
