import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A project's sources, by paths such as `src/game.ts`. */
export type Files = Readonly<Record<string, string>>;

/** The project as it is at the end of one section of the tutorial. */
export interface Step {
  readonly title: string;
  readonly files: Files;
}

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CODE_BLOCK = /^```(ts|diff)\n(.*?)^```/gms;
const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

/** The TypeScript and diff blocks of a page. */
export function codeBlocks(markdown: string): { language: string; code: string }[] {
  return Array.from(markdown.matchAll(CODE_BLOCK), ([, language, code]) => ({ language, code }));
}

/** Hunks are parted by a line `@@`. Each must fit exactly one place, or a reader would have to guess. */
function patch(path: string, text: string, diff: string): string {
  return diff.split(/^@@\n/m).reduce((patched, hunk) => {
    const side = (without: RegExp): string => `\n${hunk.replace(without, '').replace(/^[ +-]/gm, '')}`;
    const parts = `\n${patched}`.split(side(/^\+.*\n/gm));
    if (parts.length !== 2) throw new Error(`This change fits ${parts.length - 1} places in ${path}:\n${hunk}`);
    return parts.join(side(/^-.*\n/gm)).slice(1);
  }, text);
}

/** The sources of the starter project. */
export function starterFiles(): Files {
  return Object.fromEntries(
    readdirSync(join(ROOT, 'starter/src')).map((name) => [`src/${name}`, read(`starter/src/${name}`)]),
  );
}

/** Follows the tutorial from the starter. Each block names its file in its first line, and is all of it or a diff. */
export function tutorialSteps(): Step[] {
  const files = { ...starterFiles() };
  const [, ...sections] = read('docs/tutorial.md').split(/^## /m);
  return sections.flatMap((section) => {
    const title = section.slice(0, section.indexOf('\n'));
    const blocks = codeBlocks(section);
    for (const { language, code } of blocks) {
      const [, path, body] = /^ ?\/\/ (src\/[\w.-]+)\n(.*)/s.exec(code) ?? [];
      if (!path) throw new Error(`A block in "${title}" does not begin with its file, as in "// src/game.ts".`);
      files[path] = language === 'diff' ? patch(path, files[path] ?? '', body) : body;
    }
    return blocks.length > 0 ? [{ title, files: { ...files } }] : [];
  });
}

/** The example of "Writing a plugin", and its tests. */
export function pluginFiles(): Files {
  return Object.fromEntries(
    codeBlocks(read('docs/plugins.md')).map(({ code }) => [code.slice('// '.length, code.indexOf('\n')), code]),
  );
}

/** Writes the files into a folder. */
export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
