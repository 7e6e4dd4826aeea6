import { loadAseprite, loadTiledMap } from '../formats/index.js';
import type { SpriteDefinition } from '../index.js';
import { compileInk } from './compile-ink.js';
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
  /** The objects within `data` whose `image` is a file that must become an asset. */
  readonly sprites?: readonly { readonly image: string }[];
}

function framesWithImages({ frames }: SpriteDefinition): { image: string }[] {
  return Array.isArray(frames) ? frames.filter(({ image }) => image) : [];
}

export const IMPORTERS: readonly Importer[] = [
  {
    pattern: /\.tm[xj]$/i,
    async load(file, read) {
      const room = await loadTiledMap(file, { read, project: await findTiledProject(file) });
      return { data: room, sprites: room.sprites?.flatMap((sprite) => [sprite, ...framesWithImages(sprite)]) };
    },
  },
  {
    pattern: /\?aseprite$/,
    async load(file, read) {
      const sprites = await loadAseprite(file, { read });
      return { data: sprites, sprites };
    },
  },
  { pattern: /\.ink$/i, load: async (file, read, warn) => ({ data: await compileInk(file, read, warn) }) },
];
