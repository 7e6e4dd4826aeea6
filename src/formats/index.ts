export { loadAseprite } from './aseprite/load.js';
export { loadBitmapFont } from './bmfont/load.js';
export { type LdtkDetails, loadLdtk } from './ldtk/load.js';
export type { LoadOptions } from './source.js';
export { loadTexturePacker } from './texture-packer/load.js';
export { loadTiledMap, type TiledOptions } from './tiled/load.js';
export type { TiledDetails, TiledObject } from './tiled/objects.js';
