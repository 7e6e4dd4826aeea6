import { mountTouchControls } from 'tickstage/menus';
import type { Story } from '../story.js';
import { controls, touchButtons } from './controls.js';
import { createDuel } from './game.js';

// Begin with fighter-chart.ts for the moves, cancels and blocks, and with referee.ts for the hit-stop.
export default {
  title: 'Duel',
  about:
    'Two players on one keyboard or pads; the computer plays until you press a key. Crouch for a low sweep. A move that touches cancels into a stronger one.',
  controls,
  create: createDuel,
  attach: (_, view) => mountTouchControls(view, { stick: true, buttons: touchButtons }).dispose,
} satisfies Story;
