import { defineParticles } from 'tickstage/particles';
import { palette as p } from '../assets/palette.js';
import { font } from './assets.js';

const COOLING = [p.cream, p.gold, p.orange, p.red];
const SPECKS = { sprite: 'speck', layer: 'glow' };

/** Thrown up, to land among the living. */
export const remains = defineParticles({
  sprite: 'speck',
  layer: 'instances',
  count: [5, 8],
  life: [25, 50],
  speed: [0.3, 1.4],
  rise: [0.8, 2.2],
  fall: 0.16,
  size: [0.7, 1.4],
  overLife: { speed: [1, 0.3, 0, 0], size: [1, 1, 1, 0] },
});

export const fire = defineParticles({
  sprite: 'haze',
  layer: 'glow',
  blend: 'add',
  count: 14,
  life: [14, 28],
  speed: [0.5, 2.6],
  size: [0.5, 1],
  overLife: { speed: [1, 0.2, 0], size: [0.6, 1, 0.6], color: COOLING, alpha: [0.9, 0.6, 0] },
});

export const embers = defineParticles({
  ...SPECKS,
  life: [14, 40],
  area: { radius: 2 },
  speed: [0, 0.35],
  gravity: [0, -0.015],
  size: [0.5, 1],
  overLife: { color: COOLING, size: [1, 1, 0] },
});

export const frost = defineParticles({
  ...SPECKS,
  life: [10, 24],
  area: { radius: 3 },
  speed: [0, 0.2],
  overLife: { color: [p.ice, p.sky, p.blue], size: [1, 0] },
});

export const sparkle = defineParticles({
  ...SPECKS,
  count: 16,
  life: [12, 28],
  speed: [1, 3.5],
  overLife: { speed: [1, 0], size: [1.3, 0] },
});

/** At scale 1 it travels 50 pixels. */
export const ring = defineParticles({
  ...SPECKS,
  count: 140,
  life: 20,
  speed: [4.6, 5],
  color: [p.gold, p.cream],
  size: [0.4, 0.8],
  overLife: { speed: [1, 0], alpha: [1, 1, 0] },
});

export const fireflies = defineParticles({
  ...SPECKS,
  life: [120, 240],
  area: { width: 640, height: 420 },
  speed: [0.05, 0.2],
  size: [0.5, 0.9],
  color: [p.lime, p.ice],
  overLife: { alpha: [0, 0.9, 0.2, 0.9, 0] },
});

export const numbers = defineParticles({
  text: { font },
  life: 32,
  speed: 1.2,
  spread: 50,
  overLife: { speed: [1, 0.1, 0], size: [1.4, 1, 1, 1, 1, 1], alpha: [1, 1, 1, 0] },
});

export const confetti = defineParticles({
  sprite: 'speck',
  gui: true,
  runsWhilePaused: true,
  count: 90,
  life: [40, 90],
  area: { width: 100, height: 8 },
  speed: [1, 5],
  gravity: [0, 0.04],
  size: [1, 2],
  spin: [-12, 12],
  color: [p.gold, p.orange, p.sky, p.cream],
  overLife: { speed: [1, 0.2, 0], size: [1, 1, 0] },
});
