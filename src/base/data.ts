/** Whether it is an object like `{}`, and no array or instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A deep copy of plain data. Unlike `structuredClone`, it keeps instances and other handles as references. */
export function cloneData<T>(value: T, copies?: Map<unknown, unknown>): T {
  if (typeof value !== 'object' || value === null) return value;
  const seen = copies ?? new Map<unknown, unknown>();
  if (seen.has(value)) return seen.get(value) as T;
  const remember = <C>(copy: C): C => {
    seen.set(value, copy);
    return copy;
  };
  if (Array.isArray(value) || isPlainObject(value)) {
    const copy = remember(Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    if (Object.getPrototypeOf(value) === null) Object.setPrototypeOf(copy, null);
    for (const key of Object.keys(copy)) copy[key] = cloneData(copy[key], seen);
    return copy as T;
  }
  if (value instanceof Map) {
    const copy = remember(new Map());
    for (const [key, item] of value) copy.set(cloneData(key, seen), cloneData(item, seen));
    return copy as T;
  }
  if (value instanceof Set) {
    const copy = remember(new Set());
    for (const item of value) copy.add(cloneData(item, seen));
    return copy as T;
  }
  if (ArrayBuffer.isView(value)) {
    const Type = value.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => T;
    const { buffer, byteOffset, length = value.byteLength } = value as unknown as Uint8Array;
    return remember(new Type(cloneData(buffer, seen), byteOffset, length));
  }
  return value instanceof Date || value instanceof ArrayBuffer ? remember(structuredClone(value)) : value;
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
