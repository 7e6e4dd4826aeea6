import { fileURLToPath } from 'node:url';
import type { Alias } from 'vite';

const source = fileURLToPath(new URL('../src', import.meta.url));

/** Lets stories, tests and benchmarks import the package by its name, as its users do, without a build. */
export const packageEntries: Alias[] = [
  { find: /^tickstage$/, replacement: `${source}/index.ts` },
  { find: /^tickstage\/(\w+)$/, replacement: `${source}/$1/index.ts` },
];
