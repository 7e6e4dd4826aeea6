import type { Untyped } from '../api/game-types.js';
import { TickstageError } from '../base/errors.js';

/** The instance that an object's code runs for. */
export interface CodeOwner {
  /** What `inherited()` calls right now. */
  overridden: (() => unknown) | null;
}

/** A handler, action, guard or delay. */
export type Code = (me: CodeOwner, event?: Untyped, params?: Untyped) => Untyped;

/** Runs code with `me.inherited()` leading to `overridden`. */
export function withOverridden(me: CodeOwner, overridden: (() => unknown) | null, run: () => unknown): unknown {
  const outer = me.overridden;
  me.overridden = overridden;
  try {
    return run();
  } finally {
    me.overridden = outer;
  }
}

/** Only code that overrides something is wrapped, so the rest pays nothing for `inherited()`. */
export function overriding(own: Code, parents: Code | undefined): Code {
  if (!parents) return own;
  return (me, event, params) => {
    const inherited = (): unknown => withOverridden(me, null, () => parents(me, event, params));
    return withOverridden(me, inherited, () => own(me, event, params));
  };
}

/** Lays a child's table of code over its parent's, name by name. `place` is as in `"on" of object "slime"`. */
export function layOver(table: Map<string, Code>, own: object | undefined, place: string): void {
  if (typeof own === 'function') {
    throw new TickstageError(`${place} must hold functions by name, such as { step(me) { … } }, but is a function.`);
  }
  for (const [name, code] of Object.entries(own ?? {})) {
    if (code === undefined) continue;
    if (typeof code !== 'function') {
      const hint = typeof code === 'string' ? ' A transition to a state belongs in the machine.' : '';
      throw new TickstageError(`"${name}" in ${place} must be a function.${hint}`);
    }
    table.set(name, overriding(code, table.get(name)));
  }
}
