import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { PNG } from 'pngjs';
import { build, type Rollup } from 'vite';
import { chromiumOptions } from './chromium.js';
import { packageEntries } from './entries.js';
import type { Shot } from './samples-page.js';

export interface Studio {
  photograph(shot: Shot): Promise<PNG>;
  close(): Promise<void>;
}

/** The real engine in Chromium, for rooms whose images are files. */
export async function openStudio(): Promise<Studio> {
  const entry = fileURLToPath(new URL('samples-page.ts', import.meta.url));
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: packageEntries },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'studio' } },
  })) as Rollup.RollupOutput[];
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.output[0].code });
  const portable = (key: string, value: unknown): unknown => {
    if (key === 'image' && typeof value === 'string' && existsSync(value)) {
      return `data:;base64,${readFileSync(value, 'base64')}`;
    }
    return value instanceof Uint32Array ? [...value] : value;
  };
  return {
    async photograph(shot) {
      const url: string = await page.evaluate(`studio.photograph(${JSON.stringify(shot, portable)})`);
      return PNG.sync.read(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'));
    },
    close: () => browser.close(),
  };
}
