import { cloneData, firstDifference, isPlainObject } from '../base/data.js';

/** The keys that some defaults have, at every depth. 0 stands for a value that has none. */
export type Keys = { readonly [key: string]: Keys | 0 };

type Container = Record<string, unknown>;

function hasKeys(value: unknown): value is Container {
  return isPlainObject(value) || (Array.isArray(value) && value.some(isPlainObject));
}

export function keysOf(defaults: object, above: object[] = []): Keys {
  const path = [...above, defaults];
  const inner = (value: unknown): Keys | 0 => (hasKeys(value) && !path.includes(value) ? keysOf(value, path) : 0);
  return Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, inner(value)]));
}

/**
 * Gives saved data the defaults that are new since `then`, at any depth. A field that the game had deleted stays
 * deleted, and no array gains an item. `skip` is a handle that looks like data.
 */
export function addNewDefaults(fields: Container, defaults: object, then: Keys, skip?: object): void {
  const seen = new Set<unknown>([skip]);
  const add = (saved: Container, wanted: object, known: Keys): void => {
    seen.add(saved);
    for (const [key, value] of Object.entries(wanted)) {
      const inner = Object.hasOwn(known, key) ? known[key] : undefined;
      const held = saved[key];
      if (!Object.hasOwn(saved, key)) {
        if (inner === undefined && !Array.isArray(saved)) saved[key] = cloneData(value);
      } else if (inner !== 0 && hasKeys(value) && hasKeys(held) && !seen.has(held)) {
        if (Array.isArray(held) === Array.isArray(value)) add(held, value, inner ?? {});
      }
    }
  };
  add(fields, defaults, then);
}

/**
 * For a hot reload: `fields` with the defaults that have changed, wherever it still holds the old one, so that tuning a
 * number shows at once. It changes nothing in place.
 */
export function retuned(fields: Container, before: Container = {}, now: Container = {}): Container {
  const changes = Object.entries(now).flatMap(([key, wanted]) => {
    const [held, old] = [fields[key], before[key]];
    if (!(key in before) || !firstDifference(old, wanted)) return [];
    if (!firstDifference(old, held)) return [[key, cloneData(wanted)]];
    const inner =
      isPlainObject(held) && isPlainObject(old) && isPlainObject(wanted) ? retuned(held, old, wanted) : held;
    return inner === held ? [] : [[key, inner]];
  });
  return changes.length > 0 ? { ...fields, ...Object.fromEntries(changes) } : fields;
}
