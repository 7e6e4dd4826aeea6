import { isPlainObject } from '../base/data.js';

const OPEN = Symbol('open');
const CLOSE = Symbol('close');
const AGAIN = Symbol('again');
/** Most data is shallow, and is walked faster without looking out for cycles. */
const UNTRACKED_DEPTH = 3;

/** Data as a flat list, to tell later whether it has changed. Handles and code count by identity. */
export class Trace {
  private readonly items: unknown[] = [];
  private length = 0;
  private at = 0;
  private differs = false;
  private readonly seen = new Map<object, number>();

  constructor(private readonly walk: (trace: Trace) => void) {}

  /** Takes the data as it is now, and tells whether that differs from the last time. */
  update(): boolean {
    this.at = 0;
    this.differs = false;
    this.walk(this);
    if (this.seen.size > 0) this.seen.clear();
    if (this.at === this.length) return this.differs;
    this.length = this.at;
    this.items.length = this.at;
    return true;
  }

  /** One value, without what it holds. */
  put(value: unknown): void {
    const at = this.at++;
    if (at < this.length && Object.is(this.items[at], value)) return;
    this.items[at] = value;
    this.differs = true;
  }

  /** A value with all that it holds. */
  add(value: unknown): void {
    if (typeof value !== 'object' || value === null) {
      this.put(value);
      return;
    }
    // A queue, because data may lie deeper than the stack allows.
    const deep: object[] = [];
    this.addInside(value, 0, deep);
    for (const each of deep) this.addInside(each, UNTRACKED_DEPTH, deep);
  }

  private addItem(value: unknown, depth: number, deep: object[]): void {
    if (typeof value !== 'object' || value === null) this.put(value);
    else if (depth < UNTRACKED_DEPTH) this.addInside(value, depth + 1, deep);
    else {
      if (!this.seen.has(value)) this.seen.set(value, deep.push(value));
      this.put(AGAIN);
      this.put(this.seen.get(value));
    }
  }

  private addInside(value: object, depth: number, deep: object[]): void {
    this.put(OPEN);
    if (isPlainObject(value)) {
      for (const key in value) {
        this.put(key);
        this.addItem(value[key], depth, deep);
      }
    } else if (Array.isArray(value) || value instanceof Map || value instanceof Set) {
      this.put(value.constructor);
      for (const item of value) this.addItem(item, depth, deep);
    } else if (ArrayBuffer.isView(value)) this.addBytes(value.buffer, value.byteOffset, value.byteLength);
    else if (value instanceof ArrayBuffer) this.addBytes(value, 0, value.byteLength);
    else this.put(value instanceof Date ? value.getTime() : value);
    this.put(CLOSE);
  }

  private addBytes(buffer: ArrayBufferLike, offset: number, length: number): void {
    const words =
      (offset | length) % 4 === 0 ? new Int32Array(buffer, offset, length / 4) : new Uint8Array(buffer, offset, length);
    for (let i = 0; i < words.length; i++) this.put(words[i]);
  }
}
