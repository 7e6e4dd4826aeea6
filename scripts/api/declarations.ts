import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ESTree, parseSync, Visitor } from 'vite';

/** A piece of a declaration file, and the doc comment before it. */
export interface Documented {
  readonly code: string;
  readonly doc: string;
}

/** A top-level name. An overloaded function has one for each overload. */
export interface Declaration extends Documented {
  readonly name: string;
  readonly file: string;
  readonly isType: boolean;
  /** Those of an interface or class, whose `code` is then only its head. */
  readonly members: readonly Documented[];
  /** The names that it mentions, as its file knows them. */
  readonly mentions: readonly string[];
}

interface Module {
  readonly declarations: Declaration[];
  /** Each name that comes from another file of the package, and its name there. */
  readonly links: Map<string, { file: string; name: string }>;
  readonly exports: string[];
}

const nameOf = (node: ESTree.ModuleExportName): string => (node.type === 'Identifier' ? node.name : node.value);

function mentionsIn(program: ESTree.Program, statement: ESTree.Statement, skipped: readonly ESTree.Span[]): string[] {
  const names = new Set<string>();
  const note = (node: ESTree.Node): void => {
    const isSkipped = skipped.some(({ start, end }) => start <= node.start && node.end <= end);
    if (node.type === 'Identifier' && !isSkipped) names.add(node.name);
  };
  new Visitor({
    TSTypeReference: (node) => note(node.typeName),
    TSTypeQuery: (node) => note(node.exprName),
    TSInterfaceHeritage: (node) => note(node.expression),
  }).visit({ ...program, body: [statement] });
  return [...names];
}

function parseModule(file: string): Module {
  const source = readFileSync(file, 'utf8');
  const { program, comments, errors } = parseSync(file, source);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
  const docBefore = (node: ESTree.Span): string => {
    const last = comments.findLast(({ end }) => end <= node.start);
    if (!last?.value.startsWith('*') || source.slice(last.end, node.start).trim()) return '';
    return last.value.replace(/^[ \t]*\* ?/gm, '').trim();
  };
  // Members under a symbol are brands, which exist only for the compiler.
  const isHidden = (member: ESTree.Span): boolean =>
    docBefore(member).includes('@internal') ||
    /^(private |(readonly )?\[\w+\])/.test(source.slice(member.start, member.end));
  const module: Module = { declarations: [], links: new Map(), exports: [] };
  const link = (local: string, name: string, from?: ESTree.StringLiteral | null): void => {
    if (!from?.value.startsWith('.')) return;
    module.links.set(local, { file: join(dirname(file), from.value.replace(/\.js$/, '.d.ts')), name });
  };

  for (const statement of program.body) {
    if (statement.type === 'ExportAllDeclaration')
      throw new Error(`${file}: list the exports, in place of "export *".`);
    if (statement.type === 'ImportDeclaration') {
      for (const each of statement.specifiers) {
        if (each.type === 'ImportSpecifier') link(each.local.name, nameOf(each.imported), statement.source);
      }
    }
    const isExport = statement.type === 'ExportNamedDeclaration';
    for (const { local, exported } of isExport ? statement.specifiers : []) {
      module.exports.push(nameOf(exported));
      link(nameOf(exported), nameOf(local), isExport ? statement.source : null);
    }
    const node = isExport ? statement.declaration : statement;
    const named = node?.type === 'VariableDeclaration' ? node.declarations[0] : node;
    if (!node || !named || !('id' in named) || named.id?.type !== 'Identifier') continue;
    if (isExport) module.exports.push(named.id.name);
    const body = node.type === 'TSInterfaceDeclaration' || node.type === 'ClassDeclaration' ? node.body : undefined;
    const members: readonly ESTree.Span[] = body?.body ?? [];
    module.declarations.push({
      name: named.id.name,
      file,
      isType: node.type === 'TSInterfaceDeclaration' || node.type === 'TSTypeAliasDeclaration',
      doc: docBefore(statement),
      code: source.slice(node.start, body?.start ?? node.end).replace(/^declare |[\s;]+$/g, ''),
      members: members
        .filter((member) => !isHidden(member))
        .map((member) => ({ code: source.slice(member.start, member.end).replace(/;$/, ''), doc: docBefore(member) })),
      mentions: mentionsIn(program, statement, members.filter(isHidden)),
    });
  }
  return module;
}

/** Reads the `.d.ts` files that the compiler emits, since TypeScript 7 has no stable API to ask. */
export class Declarations {
  private readonly modules = new Map<string, Module>();

  exportsOf(file: string): string[] {
    return [...new Set(this.module(file).exports)];
  }

  /** What a name means in a file: nothing, if it is not the package's own. */
  find(file: string, name: string): Declaration[] {
    const { declarations, links } = this.module(file);
    const link = links.get(name);
    return link ? this.find(link.file, link.name) : declarations.filter((each) => each.name === name);
  }

  private module(file: string): Module {
    const module = this.modules.get(file) ?? parseModule(file);
    this.modules.set(file, module);
    return module;
  }
}
