import { loadAseprite, loadBitmapFont, loadLdtk, loadTexturePacker, loadTiledMap } from '../formats/index.js';
import type { SpriteDefinition } from '../index.js';
import { compileInk } from './compile-ink.js';
import { loadTranslation } from './po.js';
import { findTiledProject } from './tiled-project.js';

/** One kind of file that a game can import. Its type is declared in `client.d.ts`. */
export interface Importer {
  /** Matches what the import statement says. */
  readonly pattern: RegExp;
  /** Gives the module's default export. What it gets through `read` is watched. */
  load(file: string, read: (file: string) => Promise<Uint8Array>, warn: (message: string) => void): Promise<Imported>;
}

export interface Imported {
  readonly data: unknown;
  /** Those within `data`. Their images must become assets. */
  readonly sprites?: readonly SpriteDefinition[];
}

export const IMPORTERS: readonly Importer[] = [
  {
    pattern: /\.tm[xj]$/i,
    async load(file, read) {
      const room = await loadTiledMap(file, { read, project: await findTiledProject(file) });
      return { data: room, sprites: room.sprites };
    },
  },
  {
    pattern: /\.ldtk$/i,
    async load(file, read) {
      const rooms = await loadLdtk(file, { read });
      return { data: rooms, sprites: rooms.flatMap(({ sprites = [] }) => sprites) };
    },
  },
  {
    pattern: /\?aseprite$|\.ase(prite)?$/i,
    async load(file, read) {
      const sprites = await loadAseprite(file, { read });
      return { data: sprites, sprites };
    },
  },
  {
    pattern: /\?texturepacker$/,
    async load(file, read) {
      const sprites = await loadTexturePacker(file, { read });
      return { data: sprites, sprites };
    },
  },
  {
    pattern: /\?bmfont$|\.fnt$/i,
    async load(file, read) {
      const font = await loadBitmapFont(file, { read });
      return { data: font, sprites: [font.sprite] };
    },
  },
  { pattern: /\.ink$/i, load: async (file, read, warn) => ({ data: await compileInk(file, read, warn) }) },
  { pattern: /\.po$/i, load: async (file, read, warn) => ({ data: loadTranslation(file, await read(file), warn) }) },
];
