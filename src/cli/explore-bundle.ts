import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, TickstageError } from '../base/errors.js';

const ENTRY = 'game.mjs';
/** By name, so that the report's page and its large layout library stay out. */
const EXPORTS = `export { explore as tickstageExplore, readReport as tickstageRead, writeReport as tickstageWrite } from 'tickstage/explore';`;

/**
 * Builds a game's file for Node into a folder, through the Vite config of the present directory, and returns the built
 * file. The explorer goes in with it, so that both have the very same engine.
 */
export async function bundleGame(file: string, folder: string): Promise<string> {
  if (!existsSync(file)) throw new TickstageError(`There is no file ${file}. Give the one that exports makeGame.`);
  const { build, normalizePath } = await import('vite').catch((cause) => {
    throw new TickstageError('It needs Vite. Run: npm install --save-dev vite', { cause });
  });
  const entry = normalizePath(await realpath(file));
  await build({
    logLevel: 'error',
    ssr: { noExternal: true },
    plugins: [
      {
        name: 'tickstage:explore',
        transform: (code, id) => (id === entry ? { code: `${code}\n${EXPORTS}`, map: null } : null),
        outputOptions: (output) => ({ ...output, entryFileNames: ENTRY, chunkFileNames: '[name]-[hash].mjs' }),
      },
    ],
    build: { ssr: entry, outDir: folder, emptyOutDir: false, copyPublicDir: false, minify: false, sourcemap: true },
  }).catch((cause) => {
    throw new TickstageError(`Vite could not build ${file}: ${messageOf(cause)}`, { cause });
  });
  return join(folder, ENTRY);
}
