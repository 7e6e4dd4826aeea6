import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { packageEntries } from './scripts/entries.js';
import { tickstage } from './src/vite/index.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Serves the gallery for `npm start`, and builds it into `site/`. */
export default defineConfig({
  root: here('stories'),
  base: './',
  plugins: [tickstage()],
  resolve: { alias: packageEntries },
  // Apart from Vitest's, so that running the tests does not make an open gallery reload.
  cacheDir: here('node_modules/.vite-gallery'),
  build: { outDir: here('site'), emptyOutDir: true, chunkSizeWarningLimit: 1500 },
});
