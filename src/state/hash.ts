import { isPlainObject } from '../base/data.js';
import { builtinOf, HOIST_DEPTH, isData, type Refer, Reference } from './values.js';

export const Mark = { text: 1, number: 2, other: 3, list: 4, fields: 5, cycle: 6, deep: 7 } as const;
/** Shared, because it holds nothing between calls, and a recording makes a digest in each step. */
const FLOAT = new DataView(new ArrayBuffer(8));

/** A 64-bit fingerprint, in two 32-bit halves. It tells accidents apart, and is no defence against forgery. */
export class Digest {
  high = 0x243f6a88;
  low = 0x13198a2e;

  word(word: number): void {
    const high = Math.imul(this.high ^ word, 0x85ebca6b);
    const low = Math.imul(this.low + word, 0xc2b2ae35);
    this.high = ((high ^ (high >>> 15)) + low) | 0;
    this.low = low ^ (low >>> 13);
  }

  text(text: string): this {
    this.word(text.length);
    // `word`, unrolled onto local variables: a whole save passes through here.
    let { high, low } = this;
    for (let i = 0; i < text.length; i += 2) {
      const word = text.charCodeAt(i) | (i + 1 < text.length ? text.charCodeAt(i + 1) << 16 : 0);
      high = Math.imul(high ^ word, 0x85ebca6b);
      low = Math.imul((low + word) | 0, 0xc2b2ae35);
      high = ((high ^ (high >>> 15)) + low) | 0;
      low ^= low >>> 13;
    }
    this.high = high;
    this.low = low;
    return this;
  }

  number(value: number): void {
    // Engines differ in the bits of NaN.
    FLOAT.setFloat64(0, Number.isNaN(value) ? Number.MAX_VALUE : value);
    this.word(FLOAT.getInt32(0));
    this.word(FLOAT.getInt32(4));
  }

  /** Takes in words from `wordsOf`. */
  words(words: Int32Array): void {
    let { high, low } = this;
    for (let i = 0; i < words.length; i++) {
      high = Math.imul(high ^ words[i], 0x85ebca6b);
      low = Math.imul((low + words[i]) | 0, 0xc2b2ae35);
      high = ((high ^ (high >>> 15)) + low) | 0;
      low ^= low >>> 13;
    }
    this.high = high;
    this.low = low;
  }

  get hex(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}

/** What a digest takes in for these texts and marks, to be used again and again. */
export function wordsOf(...parts: (string | number)[]): Int32Array {
  const pairs = (text: string): number[] =>
    Array.from(
      { length: (text.length + 1) >> 1 },
      (_, i) => text.charCodeAt(2 * i) | (text.charCodeAt(2 * i + 1) << 16),
    );
  return Int32Array.from(parts.flatMap((part) => (typeof part === 'number' ? part : [part.length, ...pairs(part)])));
}

/**
 * Hashes data by what it holds, not by which parts are one object: a constant that instances share is a copy after
 * a load, and must hash the same. What cannot be saved counts only as being there.
 */
export class DataHash extends Digest {
  /** How many values it has taken in. */
  size = 0;
  /** Null while a container is being hashed. */
  private readonly known = new Map<object, readonly [high: number, low: number] | null>();
  private readonly deferred: object[] = [];

  constructor(private readonly refer: Refer) {
    super();
  }

  of(value: unknown): this {
    this.add(value, 0);
    for (const deep of this.deferred) this.addInside(deep, 0);
    return this;
  }

  protected add(value: unknown, depth: number): void {
    this.size++;
    if (typeof value === 'number') {
      this.word(Mark.number);
      this.number(value);
    } else if (typeof value === 'string') {
      this.word(Mark.text);
      this.text(value);
    } else if (typeof value !== 'object' || value === null) {
      this.word(Mark.other);
      this.text(typeof value === 'function' || typeof value === 'symbol' ? typeof value : String(value));
    } else {
      this.addObject(value, depth);
    }
  }

  private addObject(value: object, depth: number): void {
    const reference = isData(value, this.refer) ? undefined : value instanceof Reference ? value : this.refer(value);
    if (reference) {
      this.text(reference.type).add(reference.payload, depth + 1);
      return;
    }
    const halves = this.known.get(value);
    if (halves === undefined) {
      const { high, low } = this;
      this.known.set(value, null);
      this.open();
      if (depth < HOIST_DEPTH) this.addInside(value, depth + 1);
      else this.word(Mark.deep + this.deferred.push(value));
      this.known.set(value, [this.high, this.low]);
      this.close(high, low);
    } else {
      this.word(halves ? halves[0] : Mark.cycle);
      this.word(halves ? halves[1] : Mark.cycle);
    }
  }

  /** Each container has a digest of its own. This starts one, or goes on with one that was begun. */
  protected open(begun?: readonly [high: number, low: number]): void {
    this.high = begun ? begun[0] : 1;
    this.low = begun ? begun[1] : 1;
  }

  /** Goes back to the outer digest, which takes the container's in. */
  protected close(outerHigh: number, outerLow: number): void {
    const { high, low } = this;
    this.high = outerHigh;
    this.low = outerLow;
    this.word(high);
    this.word(low);
  }

  protected addInside(value: object, depth: number): void {
    if (isPlainObject(value)) {
      this.word(Mark.fields);
      for (const key in value) this.text(key).add(value[key], depth);
      return;
    }
    const [tag, items] = Array.isArray(value) ? ['', value] : (builtinOf(value) ?? ['code', []]);
    this.word(Mark.list);
    this.text(tag);
    for (const item of items) this.add(item, depth);
  }
}
