/** A piece of a module's compiled code, and where it starts. Both count from 0. */
export interface Snippet {
  readonly code: string;
  readonly line: number;
  readonly column: number;
}

/** A statement that can run again without harm to the page. */
export interface RepeatableStatement extends Snippet {
  readonly declares: readonly string[];
  /** Arrays and other collections that it adds to. */
  readonly fills: readonly string[];
  readonly mentions: readonly string[];
}

/** One call of `createGame`. */
export interface CallSite {
  /** The statements that its options need from the functions around it. */
  readonly statements: readonly RepeatableStatement[];
  /** Names that those functions declare, which hide the module's. */
  readonly locals: readonly string[];
  readonly options: Snippet;
}

/** What is needed to tell whether an edit has changed code that runs only once. */
export interface PageCode {
  /** The statements that cannot run again, in order. The hash ignores comments and layout. */
  readonly statements: readonly { readonly hash: string; readonly excerpt: string }[];
  /** By name, a hash of every import and repeatable declaration. */
  readonly declarations: Readonly<Record<string, string>>;
  /** The names that the page's statements or other modules may hold, and those whose declaration may have an effect. */
  readonly usedByPage: readonly string[];
  readonly usedByOptions: readonly string[];
  /** Names that nothing uses, but whose declaration calls unknown code. */
  readonly unusedCalls: readonly string[];
  readonly exports: readonly string[];
}

/** A module's source, split into what makes its games' options and the rest. */
export interface OptionsSource {
  /** The top-level statements that the options need. */
  readonly statements: readonly RepeatableStatement[];
  /** The repeatable top-level statements that they do not need. */
  readonly otherStatements: readonly RepeatableStatement[];
  readonly sites: readonly CallSite[];
  readonly page: PageCode;
}

/** What the Vite plugin serves beside each module that calls `createGame`. Importing it runs none of that module. */
export interface OptionsModule extends OptionsSource {
  /** From the project's root. */
  readonly file: string;
  /** The module's source map, as a data URL. */
  readonly sourceMap: string;
  readonly meta: { readonly url: string };
  /** The values of the imports that the options need. */
  imports(): Values;
}

/** By the name of their variable. */
export type Values = Readonly<Record<string, unknown>>;

/** A direct `eval`, which sees the variables of the place where it was written: the game, the view, a `let`. */
export type Scope = (code: string) => unknown;

/** Replaces `import.meta`, which `eval` does not allow. It has the same length, so that columns stay. */
export const META = '$importMeta';

/** Added to a module's file, it names that module's options module. */
export const OPTIONS_QUERY = '?tickstage-options';
