import { mountTouchControls } from 'tickstage/menus';
import type { Story } from '../story.js';
import { controls, touchButtons } from './controls.js';
import { createDuel } from './game.js';
import { addOnlineForm } from './online.js';
import type { Duel } from './types.js';

// Begin with fighter-chart.ts for the moves, cancels and blocks, with referee.ts for the hit-stop, and with online.ts
// for the network.
export default {
  title: 'Duel',
  about:
    'Two players on one keyboard or pads; the computer plays until you press a key. Crouch for a low sweep. A move that touches cancels into a stronger one.',
  controls,
  create: createDuel,
  attach(game, view) {
    addOnlineForm(game as Duel, view);
    return mountTouchControls(view, { stick: true, buttons: touchButtons }).dispose;
  },
} satisfies Story;
