// Tweens have no system of their own: motion advances each instance's right after it has moved.
export { nameOfTarget, objectAt, targetsIn } from './nested-vars.js';
export { noteStarted, tellStopped } from './notices.js';
export { SavedTween } from './saved-tween.js';
export * from './tweens.js';
