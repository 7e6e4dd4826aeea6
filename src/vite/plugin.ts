import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Plugin, ResolvedConfig } from 'vite';
import { hotReload } from './hot/plugin.js';
import { imageHolders, imageStatement } from './images.js';
import { IMPORTERS, type Importer } from './importers.js';
import { moduleCode } from './module-code.js';
import { trimThree } from './trim-three.js';

/**
 * The Vite plugin. With it, importing a `.tmx` or `.tmj` file gives a room, and an `.ldtk` file a list of rooms. An
 * `.aseprite` file, `sheet.json?aseprite` and `atlas.json?texturepacker` give a list of sprites, a `.fnt` file a font,
 * an `.ink` file a compiled story, and a `.po` file its translation. They are parsed at build time, and their images become assets. It works in Vitest too.
 * Under the dev server, an edit goes into the running game.
 */
export function tickstage(): Plugin[] {
  return [importFiles(), hotReload()];
}

function importFiles(): Plugin {
  const modules = new Map<string, { file: string; importer: Importer }>();
  let config: ResolvedConfig;
  return {
    name: 'tickstage',
    enforce: 'pre',
    renderChunk: trimThree,

    configResolved(resolved) {
      config = resolved;
    },

    async resolveId(specifier, from) {
      if (modules.has(specifier)) return specifier;
      // The dev server resolves what a module watches, and must find the map's file there, not the module again.
      if (from && modules.has(from)) return null;
      const importer = IMPORTERS.find(({ pattern }) => pattern.test(specifier));
      if (!importer) return null;
      const resolved = await this.resolve(specifier.replace(/\?.*/, ''), from, { skipSelf: true });
      if (!resolved) return null;
      const file = resolved.id.replace(/\?.*/, '');
      // Under the file's own name, Vite's JSON plugin would take the generated code for JSON.
      const id = `\0tickstage:${file}.js`;
      modules.set(id, { file, importer });
      return id;
    },

    async load(id) {
      const found = modules.get(id);
      if (!found) return null;
      const read = (file: string): Promise<Uint8Array> => {
        if (existsSync(file)) this.addWatchFile(file);
        return readFile(file);
      };
      const { data, sprites = [] } = await found.importer.load(found.file, read, (message) => this.warn(message));
      const statement = (name: string, image: string): string => imageStatement(name, image, found.file, config, this);
      return { code: moduleCode(data, imageHolders(found.file, sprites), statement), map: { mappings: '' } };
    },
  };
}
