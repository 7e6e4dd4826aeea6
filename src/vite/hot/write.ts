import { basename } from 'node:path';
import MagicString from 'magic-string';
import { OPTIONS_QUERY } from '../../hot/options-module.js';
import type { SplitModule } from './options-source.js';

const SCOPE = '(__tickstageCode) => eval(__tickstageCode)';

/** The module, with its `createGame` calls going through the page's half of hot reload. */
export function instrumentModule(code: string, file: string, { calls }: SplitModule): MagicString {
  const optionsUrl = JSON.stringify(`./${basename(file)}${OPTIONS_QUERY}`);
  const edited = new MagicString(code);
  for (const [site, { start, callee, arguments: given }] of calls.entries()) {
    // Up to the opening parenthesis, because the argument may have parentheses of its own.
    const end = Math.min(code.indexOf('(', callee.end) + 1, given[0].start);
    edited.appendRight(start, `__tickstage.create(${site}, ${SCOPE}, (__tickstageOptions) => `);
    edited.appendLeft(end, '__tickstageOptions), ');
  }
  edited.prepend(
    `const __tickstage = __tickstageHot(import.meta.hot, __tickstageModule, ${SCOPE});` +
      `import.meta.hot.accept(${optionsUrl}, (module) => __tickstage.accept(module));`,
  );
  // Last, so that the game's own modules run in the order that they would without it.
  return edited.append(
    `\nimport { hotModule as __tickstageHot } from "tickstage/hot";\nimport __tickstageModule from ${optionsUrl};\n`,
  );
}

/** The code of an `OptionsModule`. It runs nothing, and imports only what the options need. */
export function optionsModuleCode(file: string, { source, optionsImports }: SplitModule, sourceMap: string): string {
  return [
    ...optionsImports.map(({ code }) => code),
    `export default { ...${JSON.stringify({ ...source, file, sourceMap })},`,
    `  imports: () => ({ ${optionsImports.map(({ name }) => name).join(', ')} }),`,
    '  meta: { url: import.meta.url, env: import.meta.env } };',
  ].join('\n');
}

/** For a module that has stopped calling `createGame`. */
export const EMPTY_OPTIONS_MODULE = 'export default {};';
