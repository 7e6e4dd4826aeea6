export { defineBehaviour } from '../index.js';
export { type HealthEvents, health } from './health.js';
export { type PlatformerEvents, platformer } from './platformer.js';
export { topDown } from './top-down.js';
