import type { Untyped } from '../../api/game-types.js';

/** An ESTree node, as Vite's parser gives it. */
export interface Node {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly [field: string]: Untyped;
}

export function isFunction({ type }: Node): boolean {
  return type.includes('Function');
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Without the names of fields, so that every Identifier among them is a variable. */
function childrenOf(node: Node): Node[] {
  return Object.entries(node).flatMap(([field, value]) => {
    if (field === 'parent' || ((field === 'key' || field === 'property') && !node.computed)) return [];
    return [value].flat().filter((child) => typeof child?.type === 'string');
  });
}

/** A node and all below it, but not what is inside those that `enters` refuses. */
export function within(node: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const found = [node];
  for (const each of found) if (enters(each)) for (const child of childrenOf(each)) found.push(child);
  return found;
}

/** What runs when the node does: all but the insides of its functions. */
export function runAtOnce(node: Node): Node[] {
  return within(node, (each) => !isFunction(each));
}

export function namesIn(nodes: readonly Node[]): string[] {
  return [...new Set(nodes.filter(({ type }) => type === 'Identifier').map(({ name }) => name))];
}

/** The variables that a pattern or a declaration binds. */
export function boundBy(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'ObjectPattern':
    case 'ArrayPattern':
    case 'VariableDeclaration':
      return (node.properties ?? node.elements ?? node.declarations).flatMap(boundBy);
    case 'Property':
    case 'RestElement':
    case 'AssignmentPattern':
      return boundBy(node.value ?? node.argument ?? node.left);
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return boundBy(node.id);
    default:
      return [];
  }
}

/** The code of `node`, with some parts of it, which must not overlap, written otherwise. */
export function rewrite(code: string, node: Node, edits: readonly [Pick<Node, 'start' | 'end'>, string][]): string {
  let at = node.start;
  let text = '';
  for (const [{ start, end }, replacement] of edits.toSorted(([a], [b]) => a.start - b.start)) {
    if (start < at || end > node.end) continue;
    text += code.slice(at, start) + replacement;
    at = end;
  }
  return text + code.slice(at, node.end);
}
