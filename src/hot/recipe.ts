/** One statement that a game's options are made with. */
export interface Line {
  readonly code: string;
  readonly declares: readonly string[];
  /** Arrays and the like that it fills in. */
  readonly fills: readonly string[];
  readonly mentions: readonly string[];
}

/** One call of `createGame`. */
interface Site {
  /** Those in the functions around it. */
  readonly lines: readonly Line[];
  /** Names that those functions declare, which hide the module's. */
  readonly locals: readonly string[];
  /** The code of its argument. */
  readonly options: string;
}

/** The part of a module that makes its games' options, as the Vite plugin cuts it out. */
export interface Cut {
  readonly lines: readonly Line[];
  readonly sites: readonly Site[];
  /** The code that is left, which runs once for a page. */
  readonly rest: string;
}

/** A cut with the values that it needs from outside. */
export interface Recipe extends Cut {
  readonly file: string;
  imports(): Values;
  readonly meta: object;
}

/** By the name of their variable. */
export type Values = Readonly<Record<string, unknown>>;

/** A direct `eval`, which sees the variables of the place where it was written: the game, the view, a `let`. */
export type Scope = (code: string) => unknown;

/** Stands for `import.meta` in a cut's code. */
export const META = '__tickstageMeta';

/** The lines that were edited, and those that depend on them or on a `changed` name. The others keep their values. */
export function linesToRun(before: readonly Line[], now: readonly Line[], changed: readonly string[]): Line[] {
  const isIn = (lines: readonly Line[], { code }: Line): boolean => lines.some((line) => line.code === code);
  const stale = new Set([...changed, ...before.flatMap((line) => (isIn(now, line) ? [] : line.fills))]);
  const chosen = new Set<Line>();
  for (let size = -1; size !== chosen.size; ) {
    size = chosen.size;
    for (const line of now) {
      if (isIn(before, line) && !line.mentions.some((name) => stale.has(name))) continue;
      chosen.add(line);
      for (const name of [...line.declares, ...line.fills]) stale.add(name);
    }
  }
  return now.filter((line) => chosen.has(line));
}

/** Runs lines in a scope, with `given` hiding its variables, and gives the value of the expression `result`. */
export function run(recipe: Recipe, scope: Scope, given: Values, lines: readonly Line[], result: string): unknown {
  const body = [...lines.map(({ code }) => `${code};`), `return (${result});`].join('\n');
  const code = `({ ${Object.keys(given)} }, ${META}) => {{\n${body}\n}}\n//# sourceURL=${encodeURI(recipe.file)}?hot`;
  return (scope(code) as (given: Values, meta: object) => unknown)(given, recipe.meta);
}
