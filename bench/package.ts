import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Packs the engine and unpacks it, so that what is measured is what users install. Returns the file of each entry. */
export function packEntries(): Record<string, string> {
  rmSync(here('.build/package'), { recursive: true, force: true });
  mkdirSync(here('.build'), { recursive: true });
  execFileSync('npm', ['pack', '--silent', '--pack-destination', here('.build')], { cwd: here('..') });
  execFileSync('tar', ['-xzf', `${manifest.name}-${manifest.version}.tgz`], { cwd: here('.build') });
  const entries = Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === 'object' && 'default' in target
      ? [[manifest.name + path.slice(1), here(`.build/package/${target.default}`)]]
      : [],
  );
  // Longest first, because an alias also matches what begins with it.
  return Object.fromEntries(entries.reverse());
}

/** A bundler from the registry, kept apart so that it cannot stand in for the project's own. */
export async function installed(name: string, version: string): Promise<{ build(options: object): Promise<unknown> }> {
  const folder = here(`.build/${name}-${version}`);
  execFileSync('npm', ['install', '--silent', '--prefix', folder, `${name}@${version}`]);
  writeFileSync(`${folder}/index.mjs`, `export { build } from '${name}';`);
  return import(pathToFileURL(`${folder}/index.mjs`).href);
}
