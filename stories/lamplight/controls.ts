import { pause } from '../shared/pause-menu.js';
import { arrows } from '../shared/walking.js';

export const input = {
  left: [...arrows.left, 'StickLeft'],
  right: [...arrows.right, 'StickRight'],
  up: [...arrows.up, 'StickUp'],
  down: [...arrows.down, 'StickDown'],
  confirm: ['Enter', 'Space', 'KeyX', 'PadA'],
  tap: ['MouseLeft', 'Touch'],
  pause,
};
