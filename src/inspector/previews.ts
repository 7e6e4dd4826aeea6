import type { AnyEvent } from '../index.js';
import { isInstance, isObjectDefinition } from '../utils/index.js';
import { labelOf, shorten } from './words.js';

const MAX_TEXT_CHARS = 120;
const PREVIEWED_ENTRIES = 4;
const GETTER = Symbol('getter');

/** The first entries of a container of data, and how many it has. It calls no getter: that would be the game's code. */
export function entriesOf(value: unknown, most: number): { entries: [string, unknown][]; size: number } | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const entries: [string, unknown][] = [];
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  if (isList || value instanceof Map || value instanceof Set) {
    for (const [key, item] of (value as Map<unknown, unknown>).entries()) {
      if (entries.length === most) break;
      entries.push([value instanceof Map ? preview(key, 0) : String(entries.length), item]);
    }
    return { entries, size: isList ? (value as unknown[]).length : (value as Set<unknown>).size };
  }
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return undefined;
  const keys = Object.keys(value);
  for (const key of keys.slice(0, most)) {
    const field = Object.getOwnPropertyDescriptor(value, key) ?? {};
    entries.push([key, 'value' in field ? field.value : GETTER]);
  }
  return { entries, size: keys.length };
}

/** Any value in one short line. */
export function preview(value: unknown, depth = 1): string {
  if (value === GETTER) return '(getter)';
  if (typeof value === 'string') return JSON.stringify(shorten(value, MAX_TEXT_CHARS));
  if (typeof value === 'number') return String(Math.abs(value) < 0.001 ? value : Number(value.toFixed(3)));
  if (typeof value === 'function') return '(function)';
  if (typeof value !== 'object' || value === null) return String(value);
  if (isInstance(value)) return `${labelOf(value)}${value.exists ? '' : ' (destroyed)'}`;
  if (isObjectDefinition(value)) return `object ${value.name}`;
  if (value instanceof Date || value instanceof Error) return shorten(String(value), MAX_TEXT_CHARS);
  const inside = entriesOf(value, PREVIEWED_ENTRIES);
  if (!inside) return value.constructor?.name ?? 'Object';
  const isList = Symbol.iterator in value && !(value instanceof Map);
  const shown = depth > 0 ? inside.entries : [];
  const parts = shown.map(([key, item]) => (isList ? '' : `${key}: `) + preview(item, depth - 1));
  if (inside.size > parts.length) parts.push('…');
  return isList ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
}

/** What an event carries beside its type. */
export function payloadOf(event: AnyEvent): string {
  const fields = entriesOf(event, PREVIEWED_ENTRIES + 1)?.entries ?? [];
  const said = fields.filter(
    ([key, value]) => key !== 'type' && value !== undefined && entriesOf(value, 0)?.size !== 0,
  );
  return said.map(([key, value]) => `${key}: ${preview(value)}`).join(', ');
}
