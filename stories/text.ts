import { createGame, defineObject, defineRoom, maths } from 'tickstage';
import { palette } from './assets/palette.js';
import { sprites } from './assets/sprites.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const TALE =
  'The browser shapes the letters, so any script and any web font will do. Lines wrap to the width you give.';
const GREETINGS = [
  'Hello, world',
  'Γειά σου, κόσμε',
  'Привет, мир',
  'שלום עולם',
  'مرحبا بالعالم',
  'नमस्ते दुनिया',
  '你好，世界 🌍',
];

const Page = defineObject({
  name: 'page',
  on: {
    drawGui({ game: { stepCount } }, gfx) {
      const width = 2 * Math.round(62 + 12 * maths.sin(stepCount));
      gfx.text('Once upon a tick', 94, 24, {
        font: 'Georgia, serif',
        size: 16,
        weight: 'bold',
        italic: true,
        color: palette.gold,
        outline: palette.ink,
        align: 'center',
        verticalAlign: 'middle',
        angle: 3 * maths.sin(stepCount * 3),
      });
      gfx.nineSlice('panel', 10, 46, width + 22, 124);
      gfx.text(TALE, 21, 57, { size: 11, width, lineHeight: 1.4, color: palette.cream });

      gfx.nineSlice('panel', 192, 10, 118, 160);
      for (const [i, greeting] of GREETINGS.entries()) {
        const color = i === Math.floor(stepCount / 40) % GREETINGS.length ? palette.lime : palette.mist;
        gfx.text(greeting, 251, 30 + i * 20, { size: 11, color, align: 'center', verticalAlign: 'middle' });
      }
    },
  },
});

const room = defineRoom({ ...hall, name: 'hall', instances: [{ object: Page }] });

export default {
  title: 'Text',
  about: 'Wrapped, aligned, outlined and turned, in any script, and sharp at any size of canvas.',
  create: () => createGame({ sprites, objects: [Page], rooms: [room] }),
} satisfies Story;
