import { writeFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { build, createServer, type InlineConfig, preview } from 'vite';
import { chromiumOptions } from '../../scripts/chromium.js';
import type { Result } from '../measure.js';
import { here, installed } from '../package.js';
import { CASES, type Venue } from './cases.js';
import { contest } from './contest.js';

// Without these headers a browser rounds its clock to a tenth of a millisecond.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const LOOPBACK = { host: '127.0.0.1', port: 0, headers };

export async function runInBrowser(
  names: readonly string[],
  alias: Record<string, string>,
  print: (results: Result[]) => void,
): Promise<void> {
  const config = (root: string, out = ''): InlineConfig => ({
    configFile: false,
    logLevel: 'error',
    base: './',
    resolve: { alias },
    root: here(root),
    cacheDir: here('.build/cache'),
    build: { outDir: here(`.build/page/${out}`), emptyOutDir: true },
  });
  await build(config('page'));
  const server = await preview({ ...config('page'), preview: LOOPBACK });
  const url = server.resolvedUrls?.local[0];
  const browser = await chromium.launch(chromiumOptions());
  const venue: Venue = {
    play: (sides, warmUp, frames) =>
      contest(
        browser,
        sides.map((name) => `${url}#${name}`),
        warmUp,
        frames,
      ),
    async playBundled(warmUp, frames) {
      await build(config('page/bundled', 'vite8'));
      await (await installed('vite', '6')).build(config('page/bundled', 'vite6'));
      const outdir = here('.build/page/esbuild');
      await (await installed('esbuild', '0.28')).build({
        entryPoints: [here('page/bundled/main.ts')],
        bundle: true,
        minify: true,
        format: 'esm',
        alias,
        outdir,
        tsconfigRaw: {},
      });
      writeFileSync(`${outdir}/index.html`, '<!doctype html><script type="module" src="main.js"></script>');
      // As in a user's project, the dev server bundles an installed package.
      const optimizeDeps = { include: ['tickstage', 'tickstage/browser', 'xstate'] };
      const dev = await (await createServer({ ...config('page/bundled'), optimizeDeps, server: LOOPBACK })).listen();
      const urls = {
        'Vite 8': `${url}vite8/`,
        'Vite 6': `${url}vite6/`,
        esbuild: `${url}esbuild/`,
        "Vite's dev server": dev.resolvedUrls?.local[0] ?? '',
      };
      const outcomes = await contest(browser, Object.values(urls), warmUp, frames).finally(() => dev.close());
      return Object.fromEntries(Object.keys(urls).map((name, i) => [name, outcomes[i]]));
    },
  };
  try {
    for (const name of names) print(await CASES[name](venue));
  } finally {
    await browser.close();
    await server.close();
  }
}
