import { createHash } from 'node:crypto';
import type { PageCode } from '../../hot/options-module.js';
import type { Import } from './imports.js';
import { needed, type Statement } from './statements.js';
import { type Node, namesIn, within } from './syntax.js';

interface ModuleParts {
  readonly code: string;
  readonly imports: readonly Import[];
  readonly topLevel: readonly Statement[];
  /** The statements beside a call of `createGame`, in the functions around it. */
  readonly inner: readonly Statement[];
  /** The arguments of those calls. */
  readonly options: readonly Node[];
  readonly optionsStatements: readonly Statement[];
  readonly usedByOptions: ReadonlySet<string>;
}

const MAX_EXCERPT_CHARS = 60;
const LAYOUT_FIELDS = ['start', 'end', 'range', 'loc'];
/** Calling what these packages export only builds a value. */
const PURE_PACKAGE = /^(tickstage(\/(effects|ink|formats|utils))?|xstate|rxjs)$/;

/** Of the syntax tree, so that comments, quotes and layout do not count. Nor do the nodes in `omitted`. */
function hashOf(node: Node, omitted: ReadonlySet<unknown> = new Set()): string {
  const json = JSON.stringify(node, function (this: Node, key, value) {
    if (LAYOUT_FIELDS.includes(key) || (key === 'raw' && this.type === 'Literal')) return undefined;
    if (Array.isArray(value)) return value.filter((each) => !omitted.has(each));
    return typeof value === 'bigint' ? `${value}n` : value;
  });
  return createHash('sha256').update(json).digest('base64url').slice(0, 16);
}

function exportsOf({ whole, declares }: Statement): { local: string; exported: string }[] {
  if (whole.type !== 'ExportNamedDeclaration' || whole.source) return [];
  return [
    ...declares.map((name) => ({ local: name, exported: name })),
    ...whole.specifiers.map(({ local, exported }: Node) => ({ local: local.name, exported: exported.name })),
  ];
}

/** Describes the code of a module that runs only once, and the declarations that this code depends on. */
export function describePage(parts: ModuleParts): PageCode {
  const { code, imports, topLevel, inner, options, optionsStatements, usedByOptions } = parts;
  const foreign = new Set(imports.filter(({ from }) => !PURE_PACKAGE.test(from)).map(({ name }) => name));
  const all = [...topLevel, ...inner];
  const own = new Set([...all.flatMap(({ declares }) => declares), ...imports.map(({ name }) => name)]);
  const mayHaveEffect = ({ callees }: Statement): boolean =>
    callees.some((name) => foreign.has(name) || name === 'console' || !(own.has(name) || name in globalThis));
  /** Such a statement only gives a name its value, so it matters only to those who use the name. */
  const isDeclaration = (statement: Statement): boolean =>
    optionsStatements.includes(statement) ||
    (statement.repeats &&
      statement.whole.type !== 'ExportDefaultDeclaration' &&
      (statement.declares.length > 0 || (statement.fills.length > 0 && !mayHaveEffect(statement))));
  const isExportList = ({ whole }: Statement): boolean =>
    whole.type === 'ExportNamedDeclaration' && !whole.declaration && !whole.source;

  const declarations = all.filter(isDeclaration);
  const runOnce = topLevel.filter((each) => !isDeclaration(each) && !isExportList(each));
  const omitted = new Set([...options, ...inner.filter(isDeclaration).map(({ whole }) => whole)]);
  const hashes = new Map(imports.map(({ name, code }) => [name, code]));
  for (const { node, declares, fills } of declarations)
    for (const name of [...declares, ...fills]) hashes.set(name, (hashes.get(name) ?? '') + hashOf(node));

  const exported = topLevel.flatMap(exportsOf);
  const usedByPage = new Set([
    ...runOnce.flatMap(({ whole }) =>
      namesIn(within(whole, (node) => !omitted.has(node)).filter((node) => !omitted.has(node))),
    ),
    ...exported.map(({ local }) => local),
  ]);
  needed(declarations, usedByPage);
  const unusedCalls = declarations
    .filter(
      (each) => mayHaveEffect(each) && !each.declares.some((name) => usedByPage.has(name) || usedByOptions.has(name)),
    )
    .flatMap(({ declares }) => declares);
  for (const name of unusedCalls) usedByPage.add(name);
  needed(declarations, usedByPage);

  const excerpt = (text: string): string => text.split('\n')[0].slice(0, MAX_EXCERPT_CHARS);
  return {
    statements: [
      ...imports.filter(({ name }) => name === '').map((each) => ({ hash: each.code, excerpt: excerpt(each.code) })),
      ...runOnce.map(({ whole }) => ({
        hash: hashOf(whole, omitted),
        excerpt: excerpt(code.slice(whole.start, whole.end)),
      })),
    ],
    declarations: Object.fromEntries(hashes),
    usedByPage: [...usedByPage].filter((name) => hashes.has(name)),
    usedByOptions: [...usedByOptions],
    unusedCalls,
    exports: exported.map((each) => each.exported),
  };
}
