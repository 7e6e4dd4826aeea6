import { CROWD } from '../walker.js';

/** 50,000 live particles, all in view, each of which falls, shrinks, fades and changes colour. Times are steps. */
export const FOUNTAIN = {
  perStep: 1000,
  life: 50,
  x: CROWD.width / 2,
  y: CROWD.height / 2 - 20,
  speed: [0.5, CROWD.height / 120],
  gravity: 0.03,
  size: [0.4, 0.15],
  colours: [0xffffff, 0xff00ff],
} as const;
