import { CROWD } from '../walker.js';

/** 50,000 live particles, all in view, each of which falls, shrinks, fades and changes colour. Times are steps. */
export const FOUNTAIN = {
  perStep: 2000,
  life: 25,
  x: CROWD.width / 2,
  y: CROWD.height / 2 - 20,
  speed: [1, CROWD.height / 60],
  gravity: 0.12,
  size: [0.4, 0.15],
  colours: [0xffffff, 0xff00ff],
} as const;
