import { addPauseMenu } from '../shared/pause-menu.js';
import type { Story } from '../story.js';
import { createPlatformer } from './game.js';
import levels from './world.ldtk';

export default {
  title: 'Platformer',
  about:
    'A level from LDtk, with slopes, ledges and lifts. The engine’s own controller has a statechart on top for wall jumps and the dash.',
  controls: {
    '← →': 'run',
    'Space Z': 'jump (hold for height)',
    '↓': 'with jump: drop through',
    'X Shift': 'dash',
    Esc: 'pause',
  },
  create: () => createPlatformer(levels[0]),
  attach: (_, view) =>
    addPauseMenu(view, {
      name: 'tickstage-platformer',
      actions: { jump: 'Jump', dash: 'Dash' },
      buttons: [
        { code: 'TouchJump', label: 'Jump' },
        { code: 'TouchDash', label: 'Dash' },
      ],
    }),
} satisfies Story;
