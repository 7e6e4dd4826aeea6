import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { referencePages } from './pages.js';

// Usage: npm run docs [-- --check]. Writes docs/api/ from the built package, or fails if that would change it.

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FOLDER = join(ROOT, 'docs/api');

// Only the code that the Vite plugin writes imports `./hot`.
const pages = referencePages(
  Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === 'string' || path === './hot'
      ? []
      : [{ specifier: manifest.name + path.slice(1), file: join(ROOT, target.types) }],
  ),
);

if (process.argv.includes('--check')) {
  const written = (name: string): string | undefined =>
    existsSync(join(FOLDER, name)) ? readFileSync(join(FOLDER, name), 'utf8') : undefined;
  const names = new Set([...Object.keys(pages), ...readdirSync(FOLDER)]);
  const stale = [...names].filter((name) => written(name) !== pages[name]);
  if (stale.length > 0) throw new Error(`Run "npm run docs": docs/api/ is out of date in ${stale.join(', ')}.`);
} else {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [name, text] of Object.entries(pages)) writeFileSync(join(FOLDER, name), text);
}
