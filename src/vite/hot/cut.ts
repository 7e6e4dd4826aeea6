import { type Cut, type Line, META } from '../../hot/recipe.js';
import { readStatements, type Statement } from './statements.js';
import { boundBy, contains, isFunction, type Node, namesIn, rewrite, runAtOnce, within } from './syntax.js';

/** A module's cut, and where it came from. */
export interface Cutting {
  readonly cut: Cut;
  readonly calls: readonly Node[];
  /** Statements that import what the cut needs. */
  readonly imports: readonly { readonly name: string; readonly code: string }[];
}

/** Defining a thing that nothing uses yet is no reason to reload the page. */
const DEFINITION = /^(function|const \w+ = (define|createMachine|setup))/;

function findCalls(program: Node): Node[] {
  const nodes = within(program);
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

/** Those that the names depend on, which adds the names that they mention. */
function needed(statements: readonly Statement[], names: Set<string>): Statement[] {
  const chosen = new Set<Statement>();
  for (const name of names) {
    for (const statement of statements) {
      if (!statement.repeats || ![...statement.declares, ...statement.fills].includes(name)) continue;
      chosen.add(statement);
      for (const each of statement.mentions) names.add(each);
    }
  }
  return statements.filter((statement) => chosen.has(statement));
}

/** Cuts out of a module the arguments of its `createGame` calls, and what they are made with. */
export function cutOptions(code: string, program: Node): Cutting | undefined {
  const calls = findCalls(program);
  if (calls.length === 0) return undefined;
  const all = within(program);
  const metas = all.filter((node) => node.meta?.name === 'import').map((node): [Node, string] => [node, META]);
  const codeOf = (node: Node): string => rewrite(code, node, metas);
  const lineOf = ({ node, declares, fills, mentions }: Statement): Line => ({
    code: codeOf(node),
    declares,
    fills,
    mentions,
  });
  const isImport = ({ type }: Node): boolean => type === 'ImportDeclaration';
  const body: Node[] = program.body.filter((node: Node) => !isImport(node));
  const names = new Set<string>();
  const taken: Node[] = [];

  const sites = calls.map((call) => {
    const [options] = call.arguments;
    const around = all.filter((node) => node !== call && contains(node, call));
    const blocks: Node[] = around.flatMap((node) => (node.type === 'BlockStatement' ? node.body : []));
    const inner = readStatements(code, program, [...body, ...blocks], calls)
      .slice(body.length)
      .filter(({ node, declares }) => !contains(node, call) && (declares.length > 0 || node.end <= call.start));
    const wanted = new Set(namesIn(within(options)));
    const lines = needed(inner, wanted);
    const locals = [...around.filter(isFunction).flatMap(({ params }) => params), ...blocks].flatMap(boundBy);
    for (const name of wanted) if (!locals.includes(name)) names.add(name);
    taken.push(options, ...lines.map(({ whole }) => whole));
    return { lines: lines.map(lineOf), locals, options: codeOf(options) };
  });

  const statements = readStatements(code, program, body, calls);
  const lines = needed(statements, names);
  const isUnused = (statement: Statement): boolean =>
    statement.repeats &&
    DEFINITION.test(codeOf(statement.whole)) &&
    statements.every((other) => other === statement || !other.mentions.includes(statement.declares[0]));
  const left = statements.filter((statement) => !lines.includes(statement) && !isUnused(statement));
  const imports: Cutting['imports'] = program.body.filter(isImport).flatMap((node: Node) => importsOf(code, node));
  const rest = [
    ...imports.flatMap(({ name, code }) =>
      name === '' || (!names.has(name) && left.some(({ mentions }) => mentions.includes(name))) ? code : [],
    ),
    ...left.map(({ whole }) =>
      rewrite(
        code,
        whole,
        taken.map((node) => [node, '']),
      ),
    ),
  ];
  return {
    cut: { lines: lines.map(lineOf), sites, rest: rest.join('\n').replace(/\s*\n\s*/g, '\n') },
    calls,
    imports: imports.filter(({ name }) => names.has(name)),
  };
}

/** One statement for each name. An import for its side effects has the name ''. */
function importsOf(code: string, node: Node): Cutting['imports'] {
  const from = code.slice(node.source.start, node.end);
  if (node.specifiers.length === 0) return [{ name: '', code: `import ${from}` }];
  return node.specifiers.map(({ type, start, end, local }: Node) => {
    const what = code.slice(start, end);
    return { name: local.name, code: `import ${type === 'ImportSpecifier' ? `{ ${what} }` : what} from ${from}` };
  });
}
