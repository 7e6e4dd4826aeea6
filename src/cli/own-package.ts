import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of this package: a clone, or a copy in `node_modules`. */
export const PACKAGE_ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** The fields of a `package.json` that the executable reads. */
export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: readonly string[];
  readonly dependencies: Readonly<Record<string, string>>;
}

/** Reads a folder's `package.json`: by default, this package's. */
export function readManifest(folder: string = PACKAGE_ROOT): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
