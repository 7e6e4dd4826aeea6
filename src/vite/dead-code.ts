import { walk } from 'estree-walker';
import type { Untyped } from '../index.js';
import { boundBy, isFunction, type Node } from './hot/syntax.js';

/** What the code outside a library uses of it. */
export interface Uses {
  readonly variables: ReadonlySet<string>;
  readonly properties: ReadonlySet<string>;
  /** Tests, as text, that hold wherever the library makes them. */
  readonly truths: readonly string[];
}

/** A property such as `isMesh`, by which Three.js tells classes apart. */
const FLAG = /^is[A-Z]/;

/** The name by which a method is called: one of a class, or a function that a constructor assigns. */
function methodName(node: Node): string | undefined {
  if (node.type === 'MethodDefinition') return node.kind === 'method' && !node.computed ? node.key.name : undefined;
  const { type, left, right } = node.type === 'ExpressionStatement' ? node.expression : node;
  const isMethod = node.expression && type === 'AssignmentExpression' && isFunction(right);
  return isMethod && left.object?.type === 'ThisExpression' && !left.computed ? left.property.name : undefined;
}

/** The variables that a statement makes, or gives a property. */
function declaredBy(statement: Node): string[] {
  if (statement.type.endsWith('Declaration')) return boundBy(statement);
  let target = statement.expression?.type === 'AssignmentExpression' ? statement.expression.left.object : undefined;
  while (target?.object) target = target.object;
  return target?.name ? [target.name] : [];
}

/** One search from what is used to all that it can reach, given the flags that some object may have. */
class Search {
  readonly flagsSet = new Set<string>();
  /** Declarations and methods that nothing has named yet. */
  readonly unnamed = new Set<Node>();
  readonly branchesNotTaken: Node[] = [];
  private readonly named = new Set<string>();
  private readonly waiting = new Map<string, Node[]>();
  private readonly queue: Node[] = [];

  constructor(
    private readonly code: string,
    program: Node,
    private readonly uses: Uses,
    private readonly flags: ReadonlySet<string>,
  ) {
    for (const name of uses.variables) this.named.add(name);
    for (const name of uses.properties) this.named.add(`.${name}`);
    const own = new Set((program.body as Node[]).flatMap(boundBy));
    for (const statement of program.body) {
      const names = declaredBy(statement).filter((name) => own.has(name));
      if (names.length === 0 || !this.waits(statement, names)) this.queue.push(statement);
    }
    for (const node of this.queue) this.visit(node);
  }

  private waits(node: Node, names: string[]): boolean {
    if (names.some((name) => this.named.has(name))) return false;
    for (const name of names) this.waiting.set(name, [...(this.waiting.get(name) ?? []), node]);
    this.unnamed.add(node);
    return true;
  }

  private name(name: string): void {
    this.named.add(name);
    for (const node of this.waiting.get(name) ?? []) if (this.unnamed.delete(node)) this.queue.push(node);
    this.waiting.delete(name);
  }

  private visit(root: Node): void {
    const search = this;
    walk(root as Untyped, {
      enter(node: Untyped, parent: Untyped, field) {
        const method = node === root ? undefined : methodName(node);
        if (method && search.waits(node, [`.${method}`])) this.skip();
        else if (search.isNotTaken(parent, field)) {
          search.branchesNotTaken.push(node);
          this.skip();
        } else search.note(node, parent, field);
      },
    });
  }

  private note(node: Node, parent: Node | null, field: unknown): void {
    const written = node.type === 'AssignmentExpression' ? node.left.property : node.key;
    if (FLAG.test(written?.name ?? written?.value ?? '')) this.flagsSet.add(written.name ?? written.value);
    if (typeof node.value === 'string') {
      this.name(`.${node.value}`);
      if (FLAG.test(node.value)) this.flagsSet.add(node.value);
    } else if (node.type === 'Identifier') {
      const isProperty = (field === 'key' || field === 'property') && !parent?.computed;
      this.name(isProperty ? `.${node.name}` : node.name);
    }
  }

  private isNotTaken(parent: Node | null, field: unknown): boolean {
    if (parent?.type !== 'IfStatement') return false;
    const { test } = parent;
    if (field === 'alternate') return this.uses.truths.includes(this.code.slice(test.start, test.end));
    return field === 'consequent' && this.neverHolds(test);
  }

  private neverHolds(test: Node): boolean {
    const { operator, left, right, property } = test;
    if (operator === '&&') return this.neverHolds(left) || this.neverHolds(right);
    if (operator === '||') return this.neverHolds(left) && this.neverHolds(right);
    if (operator === '===') return right.value === true && this.neverHolds(left);
    return (
      test.type === 'MemberExpression' && !test.computed && FLAG.test(property.name) && !this.flags.has(property.name)
    );
  }
}

/**
 * What a bundler keeps of a library although nothing can run it: methods that no live code names, branches for
 * classes that are never made, and the declarations that only those use. Each comes with the text to put in its place.
 */
export function findDeadCode(code: string, program: Node, uses: Uses): [Node, string][] {
  const flags = new Set([...uses.properties].filter((name) => FLAG.test(name)));
  for (;;) {
    const { flagsSet, unnamed, branchesNotTaken } = new Search(code, program, uses, flags);
    const known = flags.size;
    for (const flag of flagsSet) flags.add(flag);
    if (flags.size > known) continue;
    return [
      ...[...unnamed].map((node): [Node, string] => [node, ';']),
      ...branchesNotTaken.map((node): [Node, string] => [node, '{}']),
    ];
  }
}
