/** An option of a subcommand. One with a `value` takes a string, and one without is a switch. */
export interface Option {
  readonly help: string;
  /** What the help calls its value, such as `FILE`. */
  readonly value?: string;
  readonly short?: string;
}

/** What the command line gave for each option. */
export type Values<Options> = {
  readonly [Name in keyof Options]?: Options[Name] extends { value: string } ? string : boolean;
};

/** A subcommand of the `tickstage` executable. */
export interface Command<Options = Record<string, Option>> {
  /** What the help calls its arguments. `[NAME]` may be left out, and a last `NAME...` takes all the rest. */
  readonly positionals: readonly string[];
  readonly options: Options;
  /** Resolves to the exit code. A `TickstageError` is printed without its stack, and exits with 1. */
  run(positionals: string[], values: Values<Options>): Promise<number>;
}

/** Infers the types of a subcommand's values from its options. */
export function defineCommand<const Options extends Record<string, Option>>(command: Command<Options>): Command {
  return command as Command;
}
