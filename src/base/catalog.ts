import { suggest, TickstageError } from './errors.js';

/** A game's things of one sort, by name. Asking for one that is missing is an error that suggests the nearest. */
export class Catalog<T extends { readonly name: string }> {
  private readonly items = new Map<string, T>();

  constructor(
    private readonly sort: string,
    items: Iterable<T> = [],
  ) {
    for (const item of items) this.add(item);
  }

  add(item: T): void {
    if (typeof item?.name !== 'string') {
      throw new TickstageError(`One of createGame's ${this.sort}s is ${String(item)}, which is no ${this.sort}.`);
    }
    if ((this.items.get(item.name) ?? item) !== item) {
      throw new TickstageError(`Two ${this.sort}s are named "${item.name}". Rename one.`);
    }
    this.items.set(item.name, item);
  }

  find(name: string): T | undefined {
    return this.items.get(name);
  }

  /** `user` says who wants it, as in `Object "slime"`. */
  get(name: string, user?: string): T {
    const item = this.items.get(name);
    if (item) return item;
    const problem = user ? `${user} uses the ${this.sort} "${name}", which` : `The ${this.sort} "${name}"`;
    throw new TickstageError(`${problem} is not among createGame's ${this.sort}s.${suggest(name, this.items.keys())}`);
  }

  all(): T[] {
    return [...this.items.values()];
  }
}
