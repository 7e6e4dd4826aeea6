import type { GameOptions } from '../api/game.js';
import { linesToRun, type Recipe, run, type Scope, type Values } from './recipe.js';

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
    const declared = `{ ${lines.flatMap(({ declares }) => declares)} }`;
    this.renewed = { ...given, ...(run(recipe, this.scope, given, lines, declared) as Values) };
    this.latest = recipe;
    return true;
  }

  /** `scope` is that of one call of `createGame`, with the arguments that its function had. */
  options(site: number, scope: Scope): GameOptions {
    const { lines, locals, options } = this.latest.sites[site];
    const given = Object.fromEntries(Object.entries(this.renewed).filter(([name]) => !locals.includes(name)));
    const stale = linesToRun(this.first.sites[site].lines, lines, Object.keys(given));
    return run(this.latest, scope, given, stale, options) as GameOptions;
  }
}
