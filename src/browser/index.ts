export { indexedDbStorage } from './indexed-db.js';
export { mount } from './mount.js';
export type { MountOptions, View } from './view.js';
