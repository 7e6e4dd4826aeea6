export { indexedDbStorage } from './indexed-db.js';
export { mount } from './mount.js';
export type { AnchorOptions, InputClaim, MountOptions, View } from './view.js';
