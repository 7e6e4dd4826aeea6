import { messageOf, TickstageError } from '../base/errors.js';

/** A system, draw or hook of a plugin has thrown. What it threw is the `cause`, and the `code` is `'plugin-failed'`. */
export class PluginFault extends TickstageError {
  constructor(
    /** The plugin's name. */
    readonly plugin: string,
    /** What failed, in words: `its system "wind"`, `a draw` or `its "create" hook`. */
    readonly part: string,
    readonly step: number,
    cause: unknown,
  ) {
    super(`The plugin "${plugin}" failed in ${part} in step ${step}: ${messageOf(cause)}`, {
      cause,
      code: 'plugin-failed',
    });
  }
}
