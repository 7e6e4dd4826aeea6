// Each is checked before the memory or time that it guards is spent.

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
/** Of XML elements, or of JSON arrays and objects. */
export const MAX_NESTING_LEVELS = 100;
/** In all the tile layers of a map together. A cell takes four bytes, so this bounds the inflated size too. */
export const MAX_MAP_CELLS = 2 ** 25;
export const MAX_INFLATED_BYTES = MAX_MAP_CELLS * 4;
/** In all the tile sets of a map together. */
export const MAX_MAP_TILES = 2 ** 18;
/** That a project's classes give to the things of one map, counted each time. */
export const MAX_CLASS_MEMBERS = 2 ** 20;
/** In all the tags of a sheet together, with their repeats written out. */
export const MAX_SHEET_FRAMES = 100_000;
