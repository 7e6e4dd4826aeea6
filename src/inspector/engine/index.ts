export { EXIT_NOTE, nodesFrom, pathOf } from '../../actors/xstate/internals.js';
export { inspectGame, isInstance, isObjectDefinition } from './inspect-game.js';
export { gameOf, inspectView } from './inspect-view.js';
export type * from './inspection.js';
