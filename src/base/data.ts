/** Whether it is an object like `{}`, and no array or instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Copies plain data of any depth, with its sharing and cycles. */
export class Copier {
  /** Whether it has met a value twice. */
  foundShared = false;
  /** Roughly what the copies take in memory. */
  bytes = 0;
  /** Copies that still hold the originals' values. */
  private readonly unfilled: object[] = [];

  constructor(
    /** The copy of each value met so far. What it holds at first is not copied, but replaced. */
    private readonly copies = new Map<unknown, unknown>(),
    /** What stands in the copy for a value that is no plain data. */
    private readonly handle: (value: object) => unknown = (value) => value,
    /** False saves time with data that is known to share nothing. */
    private readonly remembers = true,
  ) {}

  copy<T>(value: T): T {
    const copy = this.visit(value);
    for (let next = this.unfilled.pop(); next; next = this.unfilled.pop()) this.fill(next);
    return copy as T;
  }

  /** The copy that it has made of a value, if any. */
  copyOf<T>(value: T): T | undefined {
    return this.copies.get(value) as T | undefined;
  }

  /** Takes an older copy of a value as its own, unless it has one. Returns whether it did. */
  adopt(value: unknown, copy: unknown): boolean {
    if (this.copies.has(value)) return false;
    this.copies.set(value, copy);
    return true;
  }

  private visit(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const known = this.copies.get(value);
    if (known !== undefined) {
      this.foundShared ||= known !== value;
      return known;
    }
    const copy = this.shallow(value);
    if (copy === undefined) return this.handle(value);
    if (this.remembers) this.copies.set(value, copy);
    this.bytes += BYTES_PER_OBJECT;
    return copy;
  }

  private shallow(value: object): object | undefined {
    const prototype = Object.getPrototypeOf(value);
    let copy: object;
    if (prototype === Object.prototype) copy = { ...value };
    else if (Array.isArray(value)) copy = [...value];
    else if (prototype === null) copy = Object.assign(Object.create(null), value);
    else if (value instanceof Map) copy = new Map(value);
    else if (value instanceof Set) copy = new Set(value);
    else if (ArrayBuffer.isView(value)) {
      const Type = value.constructor as new (buffer: unknown, offset: number, length: number) => object;
      const { buffer, byteOffset, length = value.byteLength } = value as Uint8Array;
      return new Type(this.visit(buffer), byteOffset, length);
    } else {
      if (value instanceof ArrayBuffer) this.bytes += value.byteLength;
      return value instanceof Date || value instanceof ArrayBuffer ? structuredClone(value) : undefined;
    }
    this.unfilled.push(copy);
    return copy;
  }

  private fill(copy: object): void {
    if (Array.isArray(copy)) {
      for (let i = 0; i < copy.length; i++) if (typeof copy[i] === 'object') copy[i] = this.visit(copy[i]);
      this.bytes += copy.length * BYTES_PER_VALUE;
    } else if (copy instanceof Map || copy instanceof Set) {
      const entries = [...copy.entries()];
      copy.clear();
      for (const [key, item] of entries) {
        if (copy instanceof Map) copy.set(this.visit(key), this.visit(item));
        else copy.add(this.visit(key));
      }
      this.bytes += entries.length * BYTES_PER_OBJECT;
    } else {
      const fields = copy as Record<string, unknown>;
      for (const key in fields) {
        const item = fields[key];
        if (typeof item === 'object') fields[key] = this.visit(item);
        this.bytes += typeof item === 'string' ? BYTES_PER_VALUE + item.length : BYTES_PER_VALUE;
      }
    }
  }
}

/** Whether an object's fields hold no objects, so that a spread copies it. */
export function isFlat(fields: Record<string, unknown>): boolean {
  for (const key in fields) if (typeof fields[key] === 'object' && fields[key] !== null) return false;
  return true;
}

/** Whether two plain objects are flat, and have the same fields in the same order. */
export function isSameFlat(left: unknown, right: unknown): boolean {
  if (!isPlainObject(left) || !isPlainObject(right)) return false;
  const keys = Object.keys(right);
  let index = 0;
  for (const key in left) if (key !== keys[index++] || !Object.is(left[key], right[key])) return false;
  return index === keys.length && isFlat(left);
}

const BYTES_PER_OBJECT = 32;
const BYTES_PER_VALUE = 12;

/** A deep copy of plain data. Unlike `structuredClone`, it keeps instances and other handles as references. */
export function cloneData<T>(value: T, copies?: Map<unknown, unknown>): T {
  return typeof value === 'object' ? new Copier(copies).copy(value) : value;
}

function mergeData(defaults: unknown, own: unknown): unknown {
  if (!isPlainObject(defaults) || !isPlainObject(own)) return own;
  return { ...defaults, ...mergeFields(defaults, own) };
}

/** The fields of `own`, each over its default. Plain objects merge at any depth; all else is replaced. */
export function mergeFields(defaults: Record<string, unknown>, own: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(own).map(([key, value]) => [key, mergeData(defaults[key], value)]));
}

/** What plain data holds, by key. Undefined for a value that is compared as a whole. */
export function entriesOf(value: unknown): [key: string | number, item: unknown][] | undefined {
  if (isPlainObject(value)) return Object.entries(value);
  if (value instanceof ArrayBuffer) return entriesOf(new Uint8Array(value));
  if (value instanceof Date) return [['time', value.getTime()]];
  const isList = Array.isArray(value) || value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
  return isList ? Array.from(value as Iterable<unknown>, (item, index) => [index, item]) : undefined;
}

export interface Difference {
  readonly path: (string | number)[];
  readonly left: unknown;
  readonly right: unknown;
}

/** The first place where two pieces of plain data differ. `open` turns handles into data that can be compared. */
export function firstDifference(
  first: unknown,
  second: unknown,
  open: (left: unknown, right: unknown) => [left: unknown, right: unknown] = (a, b) => [a, b],
  compared = new Map<unknown, unknown>(),
): Difference | undefined {
  const [left, right] = open(first, second);
  if (Object.is(left, right)) return undefined;
  const [ours, theirs] = [entriesOf(left), entriesOf(right)];
  if (!ours || !theirs) return { path: [], left, right };
  if (Object.prototype.toString.call(left) !== Object.prototype.toString.call(right)) return { path: [], left, right };
  if (compared.get(left) === right) return undefined;
  compared.set(left, right);
  const unmatched = new Map(theirs);
  for (const [key, item] of ours) {
    const difference = unmatched.has(key)
      ? firstDifference(item, unmatched.get(key), open, compared)
      : { path: [], left: item, right: undefined };
    if (difference) return { ...difference, path: [key, ...difference.path] };
    unmatched.delete(key);
  }
  for (const [key, item] of unmatched) return { path: [key], left: undefined, right: item };
  return undefined;
}

/** `['vars', 'bag', 2]` as `vars.bag[2]`. */
export function formatPath(path: readonly (string | number)[]): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`)).join('');
}

/** Makes an object hold other fields, for one that others hold on to. */
export function replaceFields(target: object, fields: object): void {
  for (const key of Object.keys(target)) delete (target as Record<string, unknown>)[key];
  Object.assign(target, fields);
}
