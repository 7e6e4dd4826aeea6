// Holds every import to the table in layers.ts. dependency-cruiser cannot: it has no parser for TypeScript 7, and
// its swc parser does not read .tsx.
import { readdirSync, readFileSync } from 'node:fs';
import { USERS } from './layers.js';
import { importProblems } from './rules.js';

const files = ['src', ...USERS]
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => `${root}/${path}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.(m?js|tsx?)$/.test(file) && !/\/(node_modules|\.build)\//.test(file))
  .map((file): [string, string] => [file, readFileSync(file, 'utf8')])
  // Tiled's tile sets are XML files that end in .tsx.
  .filter(([, text]) => !text.startsWith('<'));
const problems = importProblems(new Map(files));

if (problems.length > 0) {
  console.error(`${problems.join('\n')}\n\nThe rules are in scripts/imports/layers.ts.`);
  process.exitCode = 1;
} else console.log(`Checked the imports of ${files.length} files.`);
