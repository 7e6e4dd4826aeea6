/** What a `Map` or `WeakMap` holds for a key. If that is nothing, it first stores what `make` returns. */
export function getOrMake<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

export function toArray<T>(value: T | readonly T[]): readonly T[] {
  return Array.isArray(value) ? value : [value as T];
}

/** In a list where all that pass the test come first: how many do. */
export function countLeading<T>(list: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function oldestFirst(a: { readonly id: number }, b: { readonly id: number }): number {
  return a.id - b.id;
}

/** A set that lists its members oldest first. A list, once handed out, never changes. */
export class AgeSet<T extends { readonly id: number }> {
  private readonly members = new Set<T>();
  private sorted: readonly T[] | null = null;

  add(member: T): void {
    this.members.add(member);
    this.sorted = null;
  }

  delete(member: T): void {
    if (this.members.delete(member)) this.sorted = null;
  }

  list(): readonly T[] {
    this.sorted ??= [...this.members].sort(oldestFirst);
    return this.sorted;
  }
}

type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** A longer array of the same type that starts with the same numbers. */
export function grown<T extends NumberArray>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}
