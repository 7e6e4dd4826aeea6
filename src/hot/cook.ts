import type { GameOptions } from '../api/game.js';
import { type Line, linesToRun, type Recipe, run, type Scope, type Values } from './recipe.js';

/** The code of an object that holds what the lines declare. */
function declaredBy(lines: readonly Line[]): string {
  return `{ ${lines.flatMap(({ declares }) => declares)} }`;
}

/** Makes options from the latest version of a module, inside the version that the page ran. */
export class Cook {
  private latest: Recipe;
  /** The module's variables that have newer values than the ones it holds. */
  private renewed: Values = {};

  constructor(
    private readonly first: Recipe,
    private readonly scope: Scope,
  ) {
    this.latest = first;
  }

  get hasNews(): boolean {
    return this.latest !== this.first;
  }

  /** False if the edit is in code that runs once for a page. If the new code throws, nothing changes. */
  learn(recipe: Recipe): boolean {
    if (recipe.rest !== this.first.rest) return false;
    const before = this.latest.imports();
    const imports = Object.entries(recipe.imports()).filter(
      ([name, value]) => !(name in before && Object.is(before[name], value)),
    );
    const given = { ...this.renewed, ...Object.fromEntries(imports) };
    const lines = linesToRun(
      this.latest.lines,
      recipe.lines,
      imports.map(([name]) => name),
    );
    this.renewed = { ...given, ...(run(recipe, this.scope, given, lines, declaredBy(lines)) as Values) };
    this.latest = recipe;
    return true;
  }

  /**
   * `scope` is that of one call of `createGame`, with the arguments that its function had. `maker` is the cook of the
   * module that made the call: an earlier one, if a framework has run the module again since.
   */
  options(site: number, scope: Scope, maker: Cook = this): GameOptions {
    const { lines, locals, options } = this.latest.sites[site];
    const values = maker === this ? this.renewed : { ...this.ownValues(), ...this.renewed };
    const given = Object.fromEntries(Object.entries(values).filter(([name]) => !locals.includes(name)));
    const stale = linesToRun(maker.first.sites[site].lines, lines, Object.keys(given));
    return run(this.latest, scope, given, stale, options) as GameOptions;
  }

  private ownValues(): Values {
    const { first, scope } = this;
    return { ...first.imports(), ...(run(first, scope, {}, [], declaredBy(first.lines)) as Values) };
  }
}
