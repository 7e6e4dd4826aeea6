// Each is checked before the memory or time that it guards is spent.

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
/** Of XML elements, or of JSON arrays and objects. */
export const MAX_NESTING_LEVELS = 100;
/** In all the tile layers of a map together. A cell takes four bytes, so this bounds the inflated size too. */
export const MAX_MAP_CELLS = 2 ** 25;
export const MAX_INFLATED_BYTES = MAX_MAP_CELLS * 4;
/** In all the tile sets of a map together. */
export const MAX_MAP_TILES = 2 ** 18;
/** Of a position, size, angle or factor in a map, so that sums and products of them stay finite. */
export const MAX_MAP_MEASURE = 1e9;
/** That a project's classes give to the things of one map, counted each time. */
export const MAX_CLASS_MEMBERS = 2 ** 20;
/** In all the tags of a sheet together, with their repeats written out. */
export const MAX_SHEET_FRAMES = 100_000;
/** Of an Aseprite file's canvas. No device takes a larger texture. */
export const MAX_CANVAS_SIDE = 16_384;
/** In all the frames of an Aseprite file together; and, apart from that, in all its cels and tile sets. */
export const MAX_ASEPRITE_PIXELS = 2 ** 26;
/** Pixels blended to flatten all the frames of an Aseprite file. Linked cels cost time, though they take no memory. */
export const MAX_BLENDED_PIXELS = 2 ** 28;
/** An Aseprite file's layers times its frames. */
export const MAX_ASEPRITE_CELS = 2 ** 22;
/** In all the slices of an Aseprite file or sheet together. */
export const MAX_SLICE_KEYS = 10_000;
/** Tags, and so sprites, from one Aseprite file or sheet. */
export const MAX_SHEET_TAGS = 10_000;
/** Files of one packed atlas, or images of one font. */
export const MAX_PAGES = 256;
export const MAX_FONT_GLYPHS = 100_000;
export const MAX_KERNING_PAIRS = 1_000_000;
/** Tiles of an LDtk layer that lie on or close around one spot. */
export const MAX_STACKED_TILES = 1024;
export const MAX_INT_GRID_VALUE = 4096;
/** In one cell of each IntGrid colour, which the loader paints, for all the layers of a project together. */
export const MAX_SWATCH_PIXELS = 2 ** 24;
export const MAX_LEVELS = 10_000;
