import { firstDifference } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { Keys } from '../../state/defaults.js';
import { addNewDefaults } from '../../state/defaults.js';
import type { CatchUp } from './catch-up.js';
import type { Actor } from './internals.js';
import { defaultContext, type OutlineOwner, outlineOf, SpawnRequest } from './outline.js';
import type { MachineOutline } from './outline-schema.js';

export interface Filling {
  /** The instance's saved `vars`, which are its machine's input. */
  readonly vars: object;
  readonly globals: object;
}

/** Gives a context the fields that are new since `then`. Returns those that are to hold a new child. */
export function addNewContext(
  me: OutlineOwner,
  actor: Actor,
  context: Record<string, unknown>,
  then: MachineOutline | undefined,
  { vars, globals }: Filling,
  owner: string,
): CatchUp['spawn'] {
  const now = outlineOf(me, actor).context;
  if (now && !firstDifference(then?.context, now)) return [];
  const defaults = defaultContext(me, actor, actor._parent ? {} : vars) ?? {};
  const fresh = Object.keys(defaults).filter((key) => !Object.hasOwn(context, key));
  // Where it is not known what the context began with, only its top level is sure: `assign` deletes nothing there.
  const known = then?.context ?? Object.fromEntries(Object.keys(context).map((key) => [key, 0]));
  addNewDefaults(context, defaults, known as Keys, globals);
  return fresh.flatMap((key): CatchUp['spawn'] => {
    const value = context[key];
    if (Number.isNaN(value) && actor._parent) {
      throw new TickstageError(`${owner} has a new "${key}" in its context that needs its input`, {
        code: 'context-needs-input',
        advice: '. Give it a value in "migrate".',
      });
    }
    if (!(value instanceof SpawnRequest)) return [];
    context[key] = undefined;
    return [[key, value.src, value.options]];
  });
}
