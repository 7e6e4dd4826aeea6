import { createGame, defineGridFont, defineObject, defineRoom } from 'tickstage';
import digitsImage from './assets/digits.png';
import { palette } from './assets/palette.js';
import quill from './assets/quill.fnt';
import { sprites } from './assets/sprites.js';
import { hall } from './shared/scenery.js';
import type { Story } from './story.js';

const digits = defineGridFont({
  sprite: { name: 'digits', image: digitsImage, width: 8, height: 9 },
  characters: '0123456789',
  advance: 7,
});

const SPEECH = [
  'You there! Yes, you.',
  'The world knows how wide each letter is, so this bubble fits my words before I say them.',
  'No word jumps to the next line while I speak, and a replay wraps just the same.',
  'Try that with a web font.',
];
const [WRAP, MARGIN, STEPS_TO_READ] = [150, 9, 90];

const Speaker = defineObject({
  name: 'speaker',
  sprite: 'slime',
  vars: { page: 0, age: 0, letters: 0 },
  on: {
    step({ vars }) {
      const { length } = SPEECH[vars.page];
      if (++vars.age <= length) vars.letters++;
      if (vars.age > length + STEPS_TO_READ) Object.assign(vars, { page: (vars.page + 1) % SPEECH.length, age: 0 });
    },
    drawEnd({ x, y, vars }, gfx) {
      const { width, height, lines } = quill.measure(SPEECH[vars.page], { width: WRAP });
      const [left, top] = [x - Math.floor(width / 2), y - 44 - height];
      gfx.nineSlice('panel', left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
      gfx.text(lines.join('\n').slice(0, vars.age), left, top, { font: quill, color: palette.cream });
    },
    drawGui({ vars }, gfx) {
      const title = { font: quill, scale: 2, align: 'center' } as const;
      gfx.text('Tales of Yore', 161, 13, { ...title, color: palette.ink });
      gfx.text('Tales of Yore', 160, 11, { ...title, color: palette.gold });
      gfx.text('Letters spoken', 300, 138, { font: quill, align: 'right', color: palette.mist });
      gfx.text(String(vars.letters), 301, 150, { font: digits, scale: 2, align: 'right' });
    },
  },
});

const room = defineRoom({
  ...hall,
  name: 'hall',
  instances: [{ object: Speaker, x: 160, y: 150, xScale: 2, yScale: 2 }],
});

export default {
  title: 'Bitmap fonts',
  about: 'A BMFont file and a grid of digits. Their metrics are data, so the world measures and wraps its own text.',
  create: () => createGame({ sprites: [...sprites, quill.sprite, digits.sprite], objects: [Speaker], rooms: [room] }),
} satisfies Story;
