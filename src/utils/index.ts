export { isEngineEvent } from '../actors/event-names.js';
export { getOrMake } from '../base/collections.js';
export { isPlainObject } from '../base/data.js';
export { messageOf, suggest } from '../base/errors.js';
export { checkCustomEvent, checkFinite, checkKeys, checkPositive, checkText, checkView } from './checks.js';
export { holdGame, isSpectating, localBindings, pressOnView } from './hosting.js';
export { spriteOf, volumeOf } from './media.js';
export { isUnderWay } from './under-way.js';
export { cloneData, equalData, hashText, isInstance, isObjectDefinition } from './values.js';
