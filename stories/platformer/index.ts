import { addTouchControls } from '../shared/touch-controls.js';
import type { Story } from '../story.js';
import { createPlatformer } from './game.js';
import levels from './world.ldtk';

export default {
  title: 'Platformer',
  about:
    'A level from LDtk, with slopes, ledges and lifts. The engine’s own controller has a statechart on top for wall jumps and the dash.',
  controls: { '← →': 'run', 'Space Z': 'jump (hold for height)', '↓': 'with jump: drop through', 'X Shift': 'dash' },
  create: () => createPlatformer(levels[0]),
  attach: (game, view) =>
    addTouchControls(game, view, [
      { code: 'TouchJump', label: 'Jump', x: 288, y: 146, size: 44 },
      { code: 'TouchDash', label: 'Dash', x: 243, y: 156, size: 34 },
    ]),
} satisfies Story;
