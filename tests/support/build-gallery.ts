import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'vite';

/**
 * Builds the gallery once for all the tests that play it: a page of the dev server takes many hundred requests.
 * Under Vitest's NODE_ENV it is a development build, so React and XState keep their checks.
 */
export default async function setup({ provide }) {
  const outDir = mkdtempSync(join(tmpdir(), 'tickstage-gallery-'));
  const input = { index: resolve('stories/index.html'), tools: resolve('tests/stories/page-tools.ts') };
  await build({
    logLevel: 'error',
    build: {
      outDir,
      minify: false,
      rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } },
    },
  });
  provide('builtGallery', outDir);
  return () => rmSync(outDir, { recursive: true });
}
