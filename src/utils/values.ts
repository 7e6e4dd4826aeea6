import { Definition } from '../actors/definition.js';
import { Entity } from '../actors/entity.js';
import type { AnyInstance } from '../api/instance.js';
import type { ObjectDefinition } from '../api/object.js';
import { cloneData as clone, firstDifference } from '../base/data.js';
import { Digest } from '../state/hash.js';

/** A deep copy of plain data. Unlike `structuredClone`, it keeps instances and other handles as references. */
export function cloneData<T>(value: T): T {
  return clone(value);
}

/** Whether two pieces of plain data hold the same, at any depth. Instances and other handles compare by identity. */
export function equalData(a: unknown, b: unknown): boolean {
  return !firstDifference(a, b);
}

/** Sixteen hex digits that are the same everywhere and in every version, so a save can hold them. Not cryptographic. */
export function hashText(text: string): string {
  return new Digest().text(text).hex;
}

/** Whether it is an instance, even a destroyed one. */
export function isInstance(value: unknown): value is AnyInstance {
  return value instanceof Entity;
}

/** Whether it is a result of `defineObject`. */
export function isObjectDefinition(value: unknown): value is ObjectDefinition {
  return value instanceof Definition;
}
