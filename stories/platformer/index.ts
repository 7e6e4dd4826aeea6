import type { Story } from '../story.js';
import { createPlatformer } from './game.js';
import { LEVEL } from './level.js';

export default {
  title: 'Platformer',
  about: 'Run, jump, climb the shaft from wall to wall and dash to the flag. The whole controller is one statechart.',
  controls: { '← →': 'run', 'Space Z': 'jump (hold for height)', 'X Shift': 'dash' },
  create: () => createPlatformer(LEVEL),
} satisfies Story;
