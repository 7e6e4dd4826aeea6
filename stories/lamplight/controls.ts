import { pause } from '../shared/pause-menu.js';
import { arrowsAndStick } from '../shared/walking.js';

export const input = {
  ...arrowsAndStick,
  confirm: ['Enter', 'Space', 'KeyX', 'PadA'],
  tap: ['MouseLeft', 'Touch'],
  pause,
};
