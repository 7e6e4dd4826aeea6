import type { Result } from '../measure.js';
import { bulletsCase, crowdCase, multitudeCase, shadowsCase } from './crowds.js';
import { hordeCase } from './horde.js';
import { mapCase } from './map.js';
import { particlesCase } from './particles.js';

declare global {
  interface Window {
    cases: Record<string, () => Promise<Result[]>>;
  }
}

window.cases = {
  crowd: crowdCase,
  shadows: shadowsCase,
  multitude: multitudeCase,
  bullets: bulletsCase,
  particles: particlesCase,
  horde: hordeCase,
  map: mapCase,
};
