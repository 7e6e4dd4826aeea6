/** A handle such as an instance, as a save holds it. */
export class Reference {
  constructor(
    readonly type: string,
    public payload: unknown,
  ) {}
}

/** Tells what a value that is no plain data stands for. Undefined if it cannot be saved. */
export type Refer = (value: object) => Reference | undefined;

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
  if (value instanceof Map) return ['Map', [...value].flat()];
  if (value instanceof Set) return ['Set', [...value]];
  if (value instanceof Date) return ['Date', [value.getTime()]];
  if (value instanceof Error) return ['Error', [value.name, value.message]];
  const type = TYPED_ARRAYS.get(value.constructor?.name);
  return type && value instanceof type ? [type.name, [...value]] : undefined;
}
