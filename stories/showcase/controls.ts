import type { TouchButton } from '../shared/touch-controls.js';
import { arrows } from '../shared/walking.js';

/** Keyboard, gamepad and touch meet here. The rest of the game knows only the actions. */
export const input = {
  left: [...arrows.left, 'StickLeft'],
  right: [...arrows.right, 'StickRight'],
  up: [...arrows.up, 'StickUp'],
  down: [...arrows.down, 'StickDown'],
  attack: ['KeyX', 'KeyJ', 'Space', 'PadA', 'PadX', 'ButtonAttack'],
  roll: ['KeyC', 'KeyK', 'ShiftLeft', 'PadB', 'PadRB', 'ButtonRoll'],
  pause: ['Escape', 'KeyP', 'PadStart', 'ButtonPause'],
  confirm: ['Enter', 'KeyX', 'KeyJ', 'Space', 'PadA', 'ButtonAttack', 'MouseLeft', 'Touch'],
};

export const touchButtons: readonly TouchButton[] = [
  { code: 'ButtonAttack', label: 'Attack', x: 346, y: 160, size: 54 },
  { code: 'ButtonRoll', label: 'Roll', x: 294, y: 184, size: 46 },
  { code: 'ButtonPause', label: 'Pause', x: 360, y: 46, size: 38 },
];
