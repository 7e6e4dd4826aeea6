export { loadAseprite } from './aseprite/load.js';
export type { LoadOptions } from './source.js';
export { loadTiledMap, type TiledOptions } from './tiled/load.js';
export type { TiledDetails, TiledObject } from './tiled/objects.js';
