import { entriesOf } from '../base/data.js';
import { Reference } from './values.js';

/** Replaces the `Reference`s that these containers hold, in place. */
export function link(holders: Iterable<object>, resolve: (reference: Reference) => unknown): void {
  const linked = (value: unknown): unknown => (value instanceof Reference ? resolve(value) : value);
  for (const holder of holders) {
    if (holder instanceof Map || holder instanceof Set) {
      const entries = [...holder.entries()];
      holder.clear();
      for (const [key, value] of entries) {
        const found = linked(key);
        // What a patch has removed is no key any more.
        if (found === undefined && key !== undefined) continue;
        if (holder instanceof Map) holder.set(found, linked(value));
        else holder.add(found);
      }
    } else {
      for (const [key, value] of Object.entries(holder))
        if (value instanceof Reference) Object.assign(holder, { [key]: resolve(value) });
    }
  }
}

export function referencesIn(holders: Iterable<object>): Reference[] {
  return [...holders]
    .flatMap((holder) =>
      holder instanceof Map ? [...holder].flat() : holder instanceof Set ? [...holder] : Object.values(holder),
    )
    .filter((value) => value instanceof Reference);
}

/** Every container inside `root`: after a migration, references can be anywhere. */
export function containersIn(root: unknown): Set<object> {
  const found = new Set<object>();
  const note = (value: unknown): void => {
    const inner = value instanceof Reference ? value.payload : value;
    if (typeof inner === 'object' && inner !== null && !ArrayBuffer.isView(inner)) found.add(inner);
  };
  note(root);
  for (const container of found) for (const [, item] of entriesOf(container) ?? []) note(item);
  return found;
}
