import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { tickstage } from 'tickstage/vite';
import { build, type InlineConfig, preview } from 'vite';
import { chromiumOptions } from '../scripts/chromium.js';
import { packageEntries } from '../scripts/entries.js';
import type { Result } from './measure.js';
import { chart, TABLE_HEAD, tableRow } from './report.js';

const IN_BROWSER = ['crowd', 'shadows', 'multitude', 'bullets', 'particles', 'horde', 'map'];
const IN_NODE = [
  'polling',
  'tags',
  'alarms',
  'memory',
  'life',
  'collisions',
  'walls',
  'separation',
  'neighbours',
  'paths',
  'saves',
  'snapshots',
  'recording',
  'seeking',
  'heap',
];

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const common: InlineConfig = { configFile: false, logLevel: 'error', resolve: { alias: packageEntries } };

function print(results: readonly Result[]): void {
  for (const result of results) console.log(tableRow(result));
  const charted = results.filter((result) => result.charted);
  if (charted.length > 0) writeFileSync(here('.build/performance.svg'), chart(charted));
}

async function runInBrowser(names: readonly string[]): Promise<void> {
  // Without these headers a browser rounds its clock to a tenth of a millisecond.
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const config = { ...common, root: here('page'), build: { outDir: here('.build/page'), emptyOutDir: true } };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } });
  const browser = await chromium.launch(chromiumOptions());
  try {
    for (const name of names) {
      const page = await browser.newPage();
      page.on('console', (message) => message.type() === 'info' && console.error(message.text()));
      await page.goto(server.resolvedUrls?.local[0] ?? '');
      print(await page.evaluate((wanted) => window.cases[wanted](), name));
      await page.close();
    }
  } finally {
    await browser.close();
    await server.close();
  }
}

/** Each case has a process of its own, so that none inherits another's heap or compiled code. */
async function runInNode(names: readonly string[]): Promise<void> {
  await build({
    ...common,
    plugins: [tickstage()],
    build: { ssr: here('node/main.ts'), outDir: here('.build/node'), emptyOutDir: true },
  });
  for (const name of names) {
    const output = execFileSync(process.execPath, ['--expose-gc', here('.build/node/main.js'), name], {
      encoding: 'utf8',
    });
    print(JSON.parse(output));
  }
}

const all = [...IN_BROWSER, ...IN_NODE];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
console.log(TABLE_HEAD);
if (wanted.some((name) => IN_BROWSER.includes(name)))
  await runInBrowser(IN_BROWSER.filter((name) => wanted.includes(name)));
await runInNode(IN_NODE.filter((name) => wanted.includes(name)));
