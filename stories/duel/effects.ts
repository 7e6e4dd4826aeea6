import { defineParticles } from 'tickstage/particles';
import { palette } from '../assets/palette.js';

// Sparks fly on through a hit-stop.
export const sparks = defineParticles({
  sprite: 'streak',
  count: 14,
  life: [9, 20],
  speed: [2, 6],
  spread: 150,
  size: [0.8, 1.6],
  angle: 'motion',
  overLife: { speed: [1, 0.15], size: [1, 1, 0.2] },
  runsWhilePaused: true,
});

export const ring = defineParticles({
  sprite: 'ring',
  count: 1,
  life: 9,
  speed: 0,
  overLife: { size: [0.3, 1, 1.3], alpha: [1, 1, 0] },
  runsWhilePaused: true,
});

export const dust = defineParticles({
  count: 8,
  life: [12, 20],
  area: { width: 2, height: 22 },
  speed: [0.3, 0.9],
  spread: 170,
  size: [3, 6],
  color: palette.skin,
  overLife: { alpha: [0.5, 0] },
});

export const petals = defineParticles({
  sprite: 'petal',
  life: 300,
  area: { width: 60, height: 680 },
  speed: [0.45, 0.85],
  direction: 232,
  spread: 30,
  spin: [-4, 4],
  overLife: { alpha: [0, 1, 1, 1, 1, 0] },
});
