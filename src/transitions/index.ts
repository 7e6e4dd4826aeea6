export { type Cover, defineTransition, type Transition, type TransitionDefinition } from './define-transition.js';
export { blinds, diamonds, iris, wipe } from './stock.js';
