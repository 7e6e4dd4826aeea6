import type { Story } from '../story.js';
import { sounds, sprites } from './assets.js';
import { SCREEN } from './marks.js';
import { attach } from './page.js';
import { halt, objects } from './room.js';
import { createGame, input } from './types.js';

// Begin with ink/main.ink for the story, and with tale.ts for what it can ask of the world.
export default {
  title: 'Forty Seconds',
  about:
    'A story in ink, with four endings, a stage, rollback and save slots, in English and model-translated French. You have come to close a station.',
  controls: { '← ↑ ↓ →': 'walk', Enter: 'talk, go on', Click: 'walk there', Backspace: 'go back a line', M: 'menu' },
  create: () => createGame({ ...SCREEN, objects, rooms: [halt], sprites, sounds, input }),
  attach,
} satisfies Story;
