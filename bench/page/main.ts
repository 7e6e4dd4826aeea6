import type { Result } from '../measure.js';
import { bulletsCase, crowdCase, multitudeCase, shadowsCase } from './crowds.js';
import { mapCase } from './map.js';

declare global {
  interface Window {
    cases: Record<string, () => Promise<Result[]>>;
  }
}

window.cases = { crowd: crowdCase, shadows: shadowsCase, multitude: multitudeCase, bullets: bulletsCase, map: mapCase };
