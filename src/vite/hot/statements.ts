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
  /** It can run again, and the page will be none the worse. */
  readonly repeats: boolean;
}

/**
 * Sorts statements, in the order that they run, into those that can run again and those that cannot. Variables are
 * known by name alone: a mix-up only makes an edit reload the page.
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
    const used = namesUsedAtOnce(node, functions);
    const touchesPage = makesGame(node) || used.some((name) => ofPage.has(name));
    const repeats =
      !touchesPage &&
      !declares.some((name) => assigned.has(name)) &&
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

/** Also by way of the module's own functions that it calls. */
function namesUsedAtOnce(statement: Node, functions: ReadonlyMap<string, Node>): string[] {
  const bodies = new Map<Node, readonly string[]>([[statement, []]]);
  const names: string[] = [];
  for (const [body, parameters] of bodies) {
    const nodes = runAtOnce(body);
    const own = [...parameters, ...nodes.flatMap((node) => (node.type === 'VariableDeclaration' ? boundBy(node) : []))];
    names.push(...namesIn(nodes).filter((name) => !own.includes(name)));
    for (const node of nodes) {
      const called = functions.get(node.callee?.name);
      if (called) bodies.set(called.body, called.params.flatMap(boundBy));
    }
  }
  return names;
}
