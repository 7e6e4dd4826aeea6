export { defineBehaviour } from '../index.js';
export { type HealthEvents, health } from './health.js';
export { topDown } from './top-down.js';
