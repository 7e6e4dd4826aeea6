import type { Kind } from '../actors/kind.js';
import type { Fields } from '../api/game-types.js';
import { cloneData, firstDifference, isPlainObject } from '../base/data.js';
import type { World } from '../game/world.js';

/** One hot reload's work on a capture. That shares its values with the world, so they are replaced, never changed. */
export interface Mending {
  readonly world: World;
  readonly next: World;
  readonly notes: Set<string>;
}

/**
 * `fields` with the defaults that are new, and with those that have changed where it still holds the old one, so that
 * tuning a number shows at once. This goes for the objects inside it too.
 */
export function retuned(fields: Fields, before: Fields = {}, now: Fields = {}): Fields {
  const changes = Object.entries(now).flatMap(([key, wanted]) => {
    const [held, old] = [fields[key], before[key]];
    if (!(key in before)) return key in fields ? [] : [[key, cloneData(wanted)]];
    if (!firstDifference(old, wanted)) return [];
    if (!firstDifference(old, held)) return [[key, cloneData(wanted)]];
    const inner = [held, old, wanted].every(isPlainObject) ? retuned(held, old, wanted) : held;
    return inner === held ? [] : [[key, inner]];
  });
  return changes.length > 0 ? { ...fields, ...Object.fromEntries(changes) } : fields;
}

export function kindNamed({ runtime }: World, name: string): Kind | undefined {
  return runtime.kinds.all.find((kind) => kind.name === name);
}

export function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
