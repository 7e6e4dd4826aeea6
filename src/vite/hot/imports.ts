import type { Node } from './syntax.js';

/** The import of one name. An import for its side effects has the name ''. */
export interface Import {
  readonly name: string;
  readonly from: string;
  /** A whole statement that imports this name alone. */
  readonly code: string;
}

export function importsOf(code: string, program: Node): Import[] {
  return program.body.flatMap((node: Node): Import[] => {
    if (node.type !== 'ImportDeclaration') return [];
    const from = node.source.value;
    // With its attributes, such as `with { type: 'json' }`.
    const source = JSON.stringify(from) + code.slice(node.source.end, node.end).replace(/;?$/, ';');
    if (node.specifiers.length === 0) return [{ name: '', from, code: `import ${source}` }];
    return node.specifiers.map(({ type, start, end, local }: Node) => {
      const what = type === 'ImportSpecifier' ? `{ ${code.slice(start, end)} }` : code.slice(start, end);
      return { name: local.name, from, code: `import ${what} from ${source}` };
    });
  });
}
