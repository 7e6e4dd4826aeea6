import type { GameOptions } from '../api/game.js';
import {
  META,
  type OptionsModule,
  type RepeatableStatement,
  type Scope,
  type Snippet,
  type Values,
} from './options-module.js';

/** Evaluates the options of a module's latest version, in the scope of the version that the page ran. */
export class OptionsEvaluator {
  latest: OptionsModule;
  /** The module's variables that have newer values than the ones it holds. */
  private renewed: Values = {};

  constructor(
    readonly first: OptionsModule,
    private readonly scope: Scope,
  ) {
    this.latest = first;
  }

  get isEdited(): boolean {
    return this.latest !== this.first;
  }

  /** Runs the statements that an edit affects. If they throw, nothing changes. */
  update(next: OptionsModule): void {
    const { first, latest, renewed, scope } = this;
    const imports = Object.entries(next.imports()).filter(([name, value]) => !this.holdsImport(name, value));
    const given = { ...renewed, ...Object.fromEntries(imports) };
    // What the page has run already keeps its value when the options first use it, so no effect is doubled.
    const stillValid = first.otherStatements.filter(
      ({ code, mentions }) =>
        next.statements.some((each) => each.code === code) && !mentions.some((name) => Object.hasOwn(renewed, name)),
    );
    const stale = staleStatements(
      [...latest.statements, ...stillValid],
      next.statements,
      imports.map(([name]) => name),
    );
    this.renewed = { ...given, ...(evaluate(next, scope, given, stale, declaredBy(stale)) as Values) };
    this.latest = next;
  }

  /**
   * `scope` is that of one call of `createGame`, with the arguments that its function had. `maker` is the evaluator of
   * the module that made the call: an earlier one, if a framework has run the module again since.
   */
  options(site: number, scope: Scope, maker: OptionsEvaluator = this): GameOptions {
    const { statements, locals, options } = this.latest.sites[site];
    const values = maker === this ? this.renewed : { ...this.ownValues(), ...this.renewed };
    const given = Object.fromEntries(Object.entries(values).filter(([name]) => !locals.includes(name)));
    const stale = staleStatements(maker.first.sites[site].statements, statements, Object.keys(given));
    return evaluate(this.latest, scope, given, stale, options) as GameOptions;
  }

  private holdsImport(name: string, value: unknown): boolean {
    if (Object.hasOwn(this.renewed, name)) return Object.is(this.renewed[name], value);
    return Object.hasOwn(this.first.page.declarations, name) && Object.is(this.scope(name), value);
  }

  private ownValues(): Values {
    const { first, scope } = this;
    return { ...first.imports(), ...(evaluate(first, scope, {}, [], declaredBy(first.statements)) as Values) };
  }
}

/** An expression for an object that holds what the statements declare. */
function declaredBy(statements: readonly RepeatableStatement[]): Snippet {
  return { code: `{ ${statements.flatMap(({ declares }) => declares)} }`, line: 0, column: 0 };
}

/** The statements that were edited, and those that depend on them or on a `changed` name. */
function staleStatements(
  before: readonly RepeatableStatement[],
  now: readonly RepeatableStatement[],
  changed: readonly string[],
): RepeatableStatement[] {
  const isIn = (list: readonly Snippet[], { code }: Snippet): boolean => list.some((each) => each.code === code);
  const staleNames = new Set([...changed, ...before.flatMap((each) => (isIn(now, each) ? [] : each.fills))]);
  const stale = new Set<RepeatableStatement>();
  for (let size = -1; size !== stale.size; ) {
    size = stale.size;
    for (const statement of now) {
      if (isIn(before, statement) && !statement.mentions.some((name) => staleNames.has(name))) continue;
      stale.add(statement);
      for (const name of [...statement.declares, ...statement.fills]) staleNames.add(name);
    }
  }
  return now.filter((statement) => stale.has(statement));
}

/** Puts each snippet at the line and column that it has in its module, so that the module's source map fits. */
function layOut(snippets: readonly Snippet[]): string {
  const lines = [''];
  for (const { code, line, column } of snippets.toSorted((a, b) => a.line - b.line || a.column - b.column)) {
    while (lines.length <= line) lines.push('');
    lines.push(...`${lines.pop()?.padEnd(column)}${code}`.split('\n'));
  }
  return lines.join('\n');
}

/** Runs statements in a scope, with `given` hiding its variables, and returns the value of the expression `result`. */
function evaluate(
  module: OptionsModule,
  scope: Scope,
  given: Values,
  statements: readonly Snippet[],
  result: Snippet,
): unknown {
  const opening = 'let $result=()=>(';
  const body = layOut([
    ...statements.map((each) => ({ ...each, code: each.code.replace(/;?$/, ';') })),
    { ...result, code: `${opening}${result.code});`, column: Math.max(0, result.column - opening.length) },
  ]);
  const code = [
    `({ ${Object.keys(given)} }, ${META}) => {{${body}\nreturn $result() }}`,
    // In two parts, or a tool that looks for these comments would take them for this file's own.
    `//# source${'URL'}=${module.meta.url}`,
    `//# source${'MappingURL'}=${module.sourceMap}`,
  ].join('\n');
  return (scope(code) as (given: Values, meta: object) => unknown)(given, module.meta);
}
