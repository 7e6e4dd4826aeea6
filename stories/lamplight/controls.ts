import type { TouchButton } from '../shared/touch-controls.js';
import { arrows } from '../shared/walking.js';

export const input = {
  left: [...arrows.left, 'StickLeft'],
  right: [...arrows.right, 'StickRight'],
  up: [...arrows.up, 'StickUp'],
  down: [...arrows.down, 'StickDown'],
  confirm: ['Enter', 'Space', 'KeyX', 'PadA'],
  tap: ['MouseLeft', 'Touch'],
  pause: ['Escape', 'KeyP', 'PadStart', 'ButtonPause'],
};

export const touchButtons: readonly TouchButton[] = [{ code: 'ButtonPause', label: 'Pause', x: 450, y: 240, size: 44 }];
