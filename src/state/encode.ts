import { isPlainObject } from '../base/data.js';
import {
  builtinOf,
  type Encoded,
  HOIST_DEPTH,
  isData,
  type Json,
  MAX_BIGINT_DIGITS,
  type Refer,
  Reference,
  TYPED_ARRAYS,
} from './values.js';

export type Path = (string | number)[];

/** Something that no save can hold. Whoever knows what the path means turns it into a message. */
export class Unsavable extends Error {
  readonly path: Path = [];
}

function describe(value: unknown): string {
  return typeof value === 'object' ? `a ${value?.constructor?.name || 'class instance'}` : `a ${typeof value}`;
}

function isTypedArray(value: object): value is Uint8Array {
  if (!ArrayBuffer.isView(value)) return false;
  return TYPED_ARRAYS.get(value.constructor.name) === value.constructor && value.buffer instanceof ArrayBuffer;
}

function within(key: string | number, error: unknown): unknown {
  if (error instanceof Unsavable) error.path.unshift(key);
  return error;
}

/** Two walks: the first finds what must be shared and what cannot be saved, the second writes. */
class Encoder {
  private readonly seen = new Set<object>();
  private readonly hoisted = new Map<object, number>();
  private readonly unscanned: object[] = [];
  private readonly references = new Map<object, Reference>();
  /** The buffers of the typed arrays met so far. */
  private readonly viewed = new Set<ArrayBufferLike>();

  /** How many values it has scanned. */
  size = 0;

  constructor(private readonly refer: Refer) {}

  scanAll(value: unknown): void {
    this.scan(value, 0);
    for (const deep of this.unscanned) this.scanInside(deep, 0);
  }

  encode(value: unknown): Encoded {
    this.scanAll(value);
    return { data: this.write(value), shared: [...this.hoisted.keys()].map((each) => this.writeInside(each)) };
  }

  private scan(value: unknown, depth: number): void {
    this.size++;
    if (typeof value === 'symbol') throw new Unsavable(describe(value));
    if (typeof value === 'bigint' && String(value).length > MAX_BIGINT_DIGITS) {
      throw new Unsavable(`a bigint past the limit of ${MAX_BIGINT_DIGITS} digits`);
    }
    if ((typeof value !== 'object' && typeof value !== 'function') || value === null) return;
    if (!isData(value, this.refer)) {
      const reference = this.references.get(value) ?? (value instanceof Reference ? value : this.refer(value));
      if (reference) {
        this.references.set(value, reference);
        this.scan(reference.payload, depth + 1);
        return;
      }
    }
    const { size } = this.seen;
    const isNew = this.seen.add(value).size > size;
    if (isNew && depth < HOIST_DEPTH) {
      this.scanInside(value, depth + 1);
      return;
    }
    if (isNew) this.unscanned.push(value);
    this.hoist(value);
  }

  private hoist(value: object): void {
    if (!this.hoisted.has(value)) this.hoisted.set(value, this.hoisted.size);
  }

  /** A buffer is written by itself only if something else can see it too. */
  private scanBuffer(buffer: ArrayBufferLike, byteLength: number): void {
    if (this.viewed.has(buffer) || byteLength !== buffer.byteLength) this.hoist(buffer);
    this.viewed.add(buffer);
  }

  private scanInside(value: object, depth: number): void {
    if (isTypedArray(value) || Object.getPrototypeOf(value) === ArrayBuffer.prototype) {
      this.scanBuffer(isTypedArray(value) ? value.buffer : (value as ArrayBuffer), (value as ArrayBuffer).byteLength);
      return;
    }
    if (ArrayBuffer.isView(value)) throw new Unsavable(describe(value));
    let key: string | number = 0;
    const items = Array.isArray(value) ? value : isPlainObject(value) ? null : builtinOf(value)?.[1];
    if (items === undefined || (items === value && value.constructor !== Array)) throw new Unsavable(describe(value));
    try {
      if (items) for (key = 0; key < items.length; key++) this.scan(items[key], depth);
      else {
        for (key in value) {
          if (key === '__proto__') throw new Unsavable('a field of that name');
          this.scan((value as Record<string, unknown>)[key], depth);
        }
      }
    } catch (error) {
      throw within(key, error);
    }
  }

  private write(value: unknown): Json {
    switch (typeof value) {
      case 'string':
      case 'boolean':
        return value;
      case 'number':
        if (Object.is(value, -0)) return { $: 'number', v: '-0' };
        return Number.isFinite(value) ? value : { $: 'number', v: String(value) };
      case 'bigint':
        return { $: 'bigint', v: String(value) };
      case 'undefined':
        return { $: 'undefined' };
    }
    if (value === null) return null;
    const index = this.hoisted.get(value as object);
    if (index !== undefined) return { $: 'shared', v: index };
    const reference = this.references.get(value as object);
    return reference
      ? { $: 'ref', type: reference.type, v: this.write(reference.payload) }
      : this.writeInside(value as object);
  }

  /** What is JSON already is passed on as it is, which is nearly everything. */
  private writeInside(value: object): Json {
    if (Array.isArray(value)) {
      let copy: Json[] | undefined;
      for (let i = 0; i < value.length; i++) {
        const written = this.write(value[i]);
        if (written === value[i]) continue;
        copy ??= [...value];
        copy[i] = written;
      }
      return copy ?? value;
    }
    if (isTypedArray(value) && this.hoisted.has(value.buffer)) {
      const { buffer, byteOffset, length } = value;
      return { $: 'view', type: value.constructor.name, v: [this.hoisted.get(buffer) as number, byteOffset, length] };
    }
    if (!isPlainObject(value)) {
      const [tag, items] = builtinOf(value) as [string, unknown[]];
      return { $: tag, v: this.writeInside(items) };
    }
    if (Object.getPrototypeOf(value) === null) return { $: 'bare', v: this.writeInside(Object.entries(value).flat()) };
    if ('$' in value) return { $: 'object', v: this.writeInside(Object.entries(value).flat()) };
    let copy: Record<string, unknown> | undefined;
    for (const key in value) {
      const written = this.write(value[key]);
      if (written === value[key]) continue;
      copy ??= { ...value };
      copy[key] = written;
    }
    return (copy ?? value) as Json;
  }
}

/** The result shares parts with `value`, so turn it into text before anything changes. Throws `Unsavable`. */
export function encode(value: unknown, refer: Refer): Encoded {
  return new Encoder(refer).encode(value);
}

/** Looks for what `encode` would refuse, and writes nothing. */
export function scan(value: unknown, refer: Refer): { size: number; problem?: Unsavable } {
  const encoder = new Encoder(refer);
  try {
    encoder.scanAll(value);
    return { size: encoder.size };
  } catch (problem) {
    if (problem instanceof Unsavable) return { size: encoder.size, problem };
    throw problem;
  }
}
