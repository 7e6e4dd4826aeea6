import { basename } from 'node:path';
import type { Cutting } from './cut.js';
import { type Node, rewrite } from './syntax.js';

/** Added to a module's file, it names the module that holds its cut. */
export const RECIPE_QUERY = '?tickstage-recipe';

const SCOPE = '(__tickstageCode) => eval(__tickstageCode)';

/** The module, with its `createGame` calls watched. Every line stays where it was, so source maps hold. */
export function watchedCode(code: string, file: string, { calls }: Cutting): string {
  const recipe = JSON.stringify(`./${basename(file)}${RECIPE_QUERY}`);
  const edits = calls.map(({ start, callee, arguments: [options] }, site): [Pick<Node, 'start' | 'end'>, string] => {
    // Up to the opening parenthesis, for the argument may have its own.
    const end = code.indexOf('(', callee.end) + 1;
    const create = `(__tickstageOptions) => ${code.slice(start, end)}__tickstageOptions)`;
    return [{ start, end: Math.min(end, options.start) }, `__tickstage.create(${site}, ${SCOPE}, ${create}, `];
  });
  return [
    `const __tickstage = __tickstageHot(import.meta.hot, __tickstageRecipe, ${SCOPE});`,
    `import.meta.hot.accept(${recipe}, (module) => __tickstage.accept(module));`,
    rewrite(code, { type: 'Program', start: 0, end: code.length }, edits),
    // Last, so that the game's own modules run in the order that they would without it.
    `\nimport { hotModule as __tickstageHot } from "tickstage/hot";\nimport __tickstageRecipe from ${recipe};\n`,
  ].join('');
}

/** A module that runs nothing, and imports only what the options need. */
export function recipeCode(name: string, { cut, imports }: Cutting): string {
  return [
    ...imports.map(({ code }) => code),
    `export default { ...${JSON.stringify({ ...cut, file: name })},`,
    `  imports: () => ({ ${imports.map((each) => each.name).join(', ')} }),`,
    '  meta: { url: import.meta.url, env: import.meta.env } };',
  ].join('\n');
}

/** For a module that has stopped calling `createGame`. Its `rest` is like no other, so the page reloads. */
export const NO_RECIPE = 'export default {};';
