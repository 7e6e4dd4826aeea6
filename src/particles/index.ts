export { emitters } from './emitters.js';
export { defineParticles } from './particle-type.js';
export { particles } from './plugin.js';
export type {
  BurstOptions,
  Curve,
  EmitOptions,
  EmitterDefinition,
  Particle,
  Particles,
  ParticlesDefinition,
  ParticleType,
  Range,
  Source,
} from './types.js';
