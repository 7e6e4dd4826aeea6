import { boundBy, contains, isFunction, type Node, namesIn, runAtOnce, within } from './syntax.js';

/** A statement that uses one of these does something to the page, which must not happen twice. */
const PAGE_GLOBALS = [
  ...['document', 'window', 'globalThis', 'self', 'navigator', 'localStorage', 'sessionStorage', 'fetch'],
  ...['addEventListener', 'setTimeout', 'setInterval', 'requestAnimationFrame'],
];
const ONE_TIME_NODES = ['AwaitExpression', 'YieldExpression', 'ReturnStatement'];
const COLLECTION = /^(\[|\{|(\/\*.*?\*\/ )?(new )?(\w*Array|Map|Set)\b)/;

export interface Statement {
  /** With its `export`. */
  readonly whole: Node;
  readonly node: Node;
  readonly declares: readonly string[];
  readonly mentions: readonly string[];
  /** The collections of earlier statements that it may fill in. */
  readonly fills: readonly string[];
  /** The variables that it calls, or whose methods it calls, as it runs. */
  readonly callees: readonly string[];
  /** It can run again without harm to the page. */
  readonly repeats: boolean;
}

/**
 * Sorts statements, in the order that they run, into those that can run again and those that cannot. Variables are
 * known by name alone; confusing two of one name at worst makes an edit reload the page.
 */
export function readStatements(
  code: string,
  program: Node,
  wholes: readonly Node[],
  calls: readonly Node[],
): Statement[] {
  const assigned = new Set(
    within(program).flatMap((node) =>
      node.type === 'AssignmentExpression' || node.type === 'UpdateExpression'
        ? boundBy(node.left ?? node.argument)
        : [],
    ),
  );
  const nodes = wholes.map((whole): Node => (whole.type.startsWith('Export') && whole.declaration) || whole);
  const functions = functionsOf(nodes);
  const ofPage = new Set(PAGE_GLOBALS);
  const collections = new Set<string>();
  const makesGame = (node: Node): boolean => calls.some((call) => contains(node, call));
  for (const name of nodes.filter(makesGame).flatMap(boundBy)) ofPage.add(name);

  return nodes.map((node, index) => {
    const declares = boundBy(node);
    const { used, callees } = namesUsedAtOnce(node, functions);
    const touchesPage = makesGame(node) || used.some((name) => ofPage.has(name));
    const repeats =
      !touchesPage &&
      (node.kind === 'const' || !declares.some((name) => assigned.has(name))) &&
      !runAtOnce(node).some(({ type }) => ONE_TIME_NODES.includes(type));
    const fills =
      declares.length === 0 && !node.type.startsWith('Export') ? used.filter((name) => collections.has(name)) : [];
    if (touchesPage) for (const name of declares) ofPage.add(name);
    for (const { id, init } of repeats ? (node.declarations ?? []) : [])
      if (init && COLLECTION.test(code.slice(init.start, init.end))) collections.add(id.name);
    const whole = wholes[index];
    return {
      whole,
      node,
      declares,
      fills: whole.type === 'ExportDefaultDeclaration' ? [] : fills,
      callees,
      repeats,
      mentions: namesIn(within(node)),
    };
  });
}

function functionsOf(nodes: readonly Node[]): Map<string, Node> {
  const declared = nodes.flatMap((node): Node[] => node.declarations ?? [node]);
  return new Map(
    declared.flatMap((node) => (node.id && isFunction(node.init ?? node) ? [[node.id.name, node.init ?? node]] : [])),
  );
}

/** The repeatable statements that `names` depend on. It adds the names that those mention to `names`. */
export function needed(statements: readonly Statement[], names: Set<string>): Statement[] {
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

/** The variable at the start of `a.b.c`. */
function rootName(node: Node | undefined): string | undefined {
  return node?.type === 'MemberExpression' ? rootName(node.object) : node?.name;
}

/** The outer variables that a statement uses and calls as it runs, also through the module's own functions. */
function namesUsedAtOnce(statement: Node, functions: ReadonlyMap<string, Node>): { used: string[]; callees: string[] } {
  const bodies = new Map<Node, readonly string[]>([[statement, []]]);
  const used: string[] = [];
  const callees: string[] = [];
  for (const [body, parameters] of bodies) {
    const nodes = runAtOnce(body);
    const own = [...parameters, ...nodes.flatMap((node) => (node.type === 'VariableDeclaration' ? boundBy(node) : []))];
    used.push(...namesIn(nodes).filter((name) => !own.includes(name)));
    for (const { callee } of nodes) {
      const name = rootName(callee);
      if (name && !own.includes(name)) callees.push(name);
      const called = functions.get(callee?.name);
      if (called) bodies.set(called.body, called.params.flatMap(boundBy));
    }
  }
  return { used, callees };
}
