import MagicString from 'magic-string';
import { META, type OptionsSource, type RepeatableStatement, type Snippet } from '../../hot/options-module.js';
import { type Import, importsOf } from './imports.js';
import { describePage } from './page-code.js';
import { needed, readStatements, type Statement } from './statements.js';
import { boundBy, contains, isFunction, type Node, namesIn, runAtOnce, within } from './syntax.js';

/** A module that calls `createGame`, as the plugin has analysed it. */
export interface SplitModule {
  readonly source: OptionsSource;
  readonly calls: readonly Node[];
  readonly optionsImports: readonly Import[];
  /** What the rest of the module imports from, as it is written. */
  readonly pageSources: readonly string[];
}

function findCalls(nodes: readonly Node[]): Node[] {
  const renamed = nodes.filter(({ imported }) => imported?.name === 'createGame').map(({ local }) => local.name);
  return nodes
    .filter(
      ({ type, callee, arguments: given }) =>
        type === 'CallExpression' &&
        ['createGame', ...renamed].includes((callee.property ?? callee).name) &&
        given.length === 1 &&
        given[0].type !== 'SpreadElement' &&
        !runAtOnce(given[0]).some((node) => node.type === 'AwaitExpression'),
    )
    .sort((a, b) => a.start - b.start);
}

/** Splits a module into the arguments of its `createGame` calls with all that they need, and the rest. */
export function splitModule(code: string, program: Node): SplitModule | undefined {
  const all = within(program);
  const calls = findCalls(all);
  if (calls.length === 0) return undefined;
  const evaluable = new MagicString(code);
  for (const { meta, start, end } of all) if (meta?.name === 'import') evaluable.update(start, end, META);
  const snippetOf = ({ start, end }: Node): Snippet => {
    const before = code.slice(0, start).split('\n');
    return { code: evaluable.slice(start, end), line: before.length - 1, column: before[before.length - 1].length };
  };
  const serialise = ({ node, declares, fills, mentions }: Statement): RepeatableStatement => ({
    ...snippetOf(node),
    declares,
    fills,
    mentions,
  });
  const body: Node[] = program.body.filter(({ type }: Node) => type !== 'ImportDeclaration');
  const imports = importsOf(code, program);
  const moduleNames = new Set<string>();

  const sites = calls.map((call) => {
    const around = all.filter((node) => node !== call && contains(node, call));
    const blocks: Node[] = around.flatMap((node) => (node.type === 'BlockStatement' ? node.body : []));
    const inner = readStatements(code, program, [...body, ...blocks], calls)
      .slice(body.length)
      .filter(({ node, declares }) => !contains(node, call) && (declares.length > 0 || node.end <= call.start));
    const names = new Set(namesIn(within(call.arguments[0])));
    const statements = needed(inner, names);
    const locals = [...around.filter(isFunction).flatMap(({ params }) => params), ...blocks].flatMap(boundBy);
    for (const name of names) if (!locals.includes(name)) moduleNames.add(name);
    return { inner, statements, names, locals, options: call.arguments[0] as Node };
  });

  const topLevel = readStatements(code, program, body, calls);
  const statements = needed(topLevel, moduleNames);
  const page = describePage({
    code,
    imports,
    topLevel,
    inner: sites.flatMap(({ inner }) => inner),
    options: sites.map(({ options }) => options),
    optionsStatements: [...statements, ...sites.flatMap((site) => site.statements)],
    usedByOptions: new Set([...moduleNames, ...sites.flatMap(({ names }) => [...names])]),
  });
  return {
    source: {
      statements: statements.map(serialise),
      otherStatements: topLevel.filter((each) => each.repeats && !statements.includes(each)).map(serialise),
      sites: sites.map((site) => ({
        statements: site.statements.map(serialise),
        locals: site.locals,
        options: snippetOf(site.options),
      })),
      page,
    },
    calls,
    optionsImports: imports.filter(({ name }) => moduleNames.has(name)),
    pageSources: [
      ...imports.filter(({ name }) => name === '' || page.usedByPage.includes(name)).map(({ from }) => from),
      // Re-exports and dynamic imports.
      ...all.flatMap(({ type, source }) => (type !== 'ImportDeclaration' && source?.value) || []),
    ],
  };
}
