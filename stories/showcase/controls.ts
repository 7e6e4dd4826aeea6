import { pause } from '../shared/pause-menu.js';
import { arrowsAndStick } from '../shared/walking.js';

/** Keyboard, gamepad and touch meet here. The rest of the game knows only the actions. */
export const input = {
  ...arrowsAndStick,
  attack: ['KeyX', 'KeyJ', 'Space', 'PadA', 'PadX', 'ButtonAttack'],
  roll: ['KeyC', 'KeyK', 'ShiftLeft', 'ShiftRight', 'PadB', 'PadRB', 'ButtonRoll'],
  pause,
  confirm: ['Enter', 'KeyX', 'KeyJ', 'Space', 'PadA', 'ButtonAttack', 'MouseLeft', 'Touch'],
};
