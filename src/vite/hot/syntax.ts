import { walk } from 'estree-walker';
import type { Untyped } from '../../index.js';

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

/**
 * A node and all below it, but not what is inside those that `enters` refuses. The names of fields are left out, so
 * every Identifier among them is a variable.
 */
export function within(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  walk(root as Untyped, {
    enter(node: Untyped, parent: Untyped, field) {
      const isFieldName = (field === 'key' || field === 'property') && !parent.computed;
      if (!isFieldName) found.push(node);
      if (isFieldName || !enters(node)) this.skip();
    },
  });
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
