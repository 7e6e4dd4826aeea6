import type { Entity } from './entity.js';
import type { Kind } from './kind.js';

/** The instances of some kinds, oldest first. */
export class Roster<E extends Entity = Entity> {
  /**
   * May still list destroyed instances. It is only appended to or replaced, so a loop that keeps the array and
   * its length is safe from whatever its handlers do.
   */
  items: E[] = [];
  /** How many are active. */
  count = 0;
  private gone = 0;
  private firstAlive = 0;

  constructor(private readonly kinds: ReadonlySet<Kind>) {}

  fill(entities: Iterable<E>): void {
    this.items = [...entities].filter((entity) => entity.exists && !entity.stored && this.kinds.has(entity.kind));
    this.count = this.active().length;
    this.gone = 0;
    this.firstAlive = 0;
  }

  /** Notes that one was destroyed. Sweeping only when half are keeps that constant in time. */
  noteGone(): void {
    if (++this.gone * 2 > this.items.length + 16) this.fill(this.items);
  }

  active(): E[] {
    return this.items.filter((entity) => entity.active);
  }

  first(): E | undefined {
    const { items } = this;
    while (this.firstAlive < items.length && !items[this.firstAlive].exists) this.firstAlive++;
    for (let i = this.firstAlive; i < items.length; i++) if (items[i].active) return items[i];
    return undefined;
  }
}
