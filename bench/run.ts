import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { tickstage } from 'tickstage/vite';
import { build } from 'vite';
import { CASES } from './browser/cases.js';
import { runInBrowser } from './browser/run.js';
import type { Result } from './measure.js';
import { here, packEntries } from './package.js';
import { chart, TABLE_HEAD, tableRow } from './report.js';

const IN_BROWSER = Object.keys(CASES);
const IN_NODE = [
  'polling',
  'tags',
  'alarms',
  'memory',
  'life',
  'spawning',
  'collisions',
  'walls',
  'separation',
  'neighbours',
  'paths',
  'saves',
  'snapshots',
  'recording',
  'seeking',
  'rollback',
  'server',
  'heap',
  'planted',
  'exploring',
];

/** V8's young heap starts at its full size. While it grows, a first world steps a fifth slower than an identical second. */
const NODE_FLAGS = ['--expose-gc', '--min-semi-space-size=16'];

function print(results: readonly Result[]): void {
  for (const result of results) console.log(tableRow(result));
  const charted = results.filter((result) => result.charted);
  if (charted.length > 0) writeFileSync(here('.build/performance.svg'), chart(charted));
}

/** Each case has a process of its own, so that none inherits another's heap or compiled code. */
async function runInNode(names: readonly string[]): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    plugins: [tickstage()],
    build: { ssr: here('node/main.ts'), outDir: here('.build/node'), emptyOutDir: true },
  });
  for (const name of names) {
    const output = execFileSync(process.execPath, [...NODE_FLAGS, here('.build/node/main.js'), name], {
      encoding: 'utf8',
    });
    print(JSON.parse(output));
  }
}

const all = [...IN_BROWSER, ...IN_NODE];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = wanted.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}.`);

const alias = packEntries();
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
console.log(TABLE_HEAD);
if (wanted.some((name) => IN_BROWSER.includes(name)))
  await runInBrowser(
    IN_BROWSER.filter((name) => wanted.includes(name)),
    alias,
    print,
  );
await runInNode(IN_NODE.filter((name) => wanted.includes(name)));
