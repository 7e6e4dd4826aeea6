import { isPlainObject } from '../base/data.js';

/** A handle such as an instance, as a save holds it. */
export class Reference {
  constructor(
    public type: string,
    public payload: unknown,
  ) {}
}

/** Tells what a value that is no plain data stands for. Undefined if it cannot be saved. */
export interface Refer {
  (value: object): Reference | undefined;
  /** The one handle that looks like plain data. */
  readonly plain?: object;
}

export function isData(value: object, refer: Refer): boolean {
  return (Array.isArray(value) || isPlainObject(value)) && value !== refer.plain;
}

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A value as JSON. What occurs twice, or lies very deep, is in `shared`, and `{ "$": "shared", "v": INDEX }` stands for it. */
export interface Encoded {
  readonly data: Json;
  readonly shared: Json[];
}

/** Deeper than this, the encoder moves a value into `shared`. So any graph can be saved, and no file nests deeply. */
export const HOIST_DEPTH = 48;
/** Files that nest deeper than this are refused. A level of data takes up to three of JSON. */
export const MAX_NESTING = 200;

/** Turning longer ones from text into numbers takes time that grows with the square of their length. */
export const MAX_BIGINT_DIGITS = 10_000;

export const TYPED_ARRAYS = new Map(
  [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
  ].map((type) => [type.name, type]),
);

/** For a built-in that JSON lacks: its tag, and its contents as one list. */
export function builtinOf(value: object): [tag: string, items: unknown[]] | undefined {
  if (value instanceof Error) {
    const { name, message, cause } = value;
    const fields = Object.entries({ ...value, ...(cause !== undefined && { cause }) }).filter(
      ([key]) => key !== 'name' && key !== 'message',
    );
    return ['Error', [name, message, ...fields.flat()]];
  }
  // A subclass would come back without its methods.
  const type = Object.getPrototypeOf(value)?.constructor;
  if (type === Map) return ['Map', [...(value as Map<unknown, unknown>)].flat()];
  if (type === Set) return ['Set', [...(value as Set<unknown>)]];
  if (type === ArrayBuffer) return ['ArrayBuffer', [...new Uint8Array(value as ArrayBuffer)]];
  if (type === Date) return ['Date', [(value as Date).getTime()]];
  return type && TYPED_ARRAYS.get(type.name) === type ? [type.name, [...(value as Uint8Array)]] : undefined;
}
