import { MinHeap } from '../base/min-heap.js';

export interface RosterMember {
  readonly id: number;
  readonly kind: object;
  readonly exists: boolean;
  readonly active: boolean;
  readonly stored: boolean;
}

/** The instances of some kinds, or of one name, oldest first. */
export class Roster<E extends RosterMember = RosterMember> {
  /**
   * May still list destroyed instances. It is only appended to or replaced, so a loop that keeps the array and
   * its length is safe from whatever its handlers do.
   */
  items: E[] = [];
  /** How many are active. */
  count = 0;
  private gone = 0;
  /** `first` has passed over the items before this one. Any that were activated since are in `reactivated`. */
  private passed = 0;
  private reactivated: MinHeap<E> | null = null;

  constructor(private readonly kinds?: ReadonlySet<object>) {}

  get isEmpty(): boolean {
    return this.gone === this.items.length;
  }

  add(entity: E): void {
    this.items.push(entity);
    if (entity.active) this.count++;
  }

  fill(entities: Iterable<E>): void {
    this.items = [...entities].filter(
      (entity) => entity.exists && !entity.stored && (this.kinds?.has(entity.kind) ?? true),
    );
    this.count = this.active().length;
    this.gone = 0;
    this.rewind();
  }

  /** Call it when one has become active, or stopped being so. */
  noteActive(entity: E): void {
    const { items, passed } = this;
    this.count += entity.active ? 1 : -1;
    if (!entity.active || passed === 0 || entity.id > items[passed - 1].id) return;
    this.reactivated ??= new MinHeap();
    this.reactivated.push(entity);
    // The heap has outgrown the list, so scanning the list again is cheaper.
    if (this.reactivated.items.length > items.length) this.rewind();
  }

  /** Notes that one was destroyed. Sweeping only when half are keeps that constant in time. */
  noteGone(): void {
    if (++this.gone * 2 > this.items.length + 16) this.fill(this.items);
  }

  active(): E[] {
    return this.items.filter((entity) => entity.active);
  }

  first(): E | undefined {
    const { items, reactivated } = this;
    while (reactivated?.items[0]?.active === false) reactivated.shift();
    while (this.passed < items.length && !items[this.passed].active) this.passed++;
    return reactivated?.items[0] ?? items[this.passed];
  }

  private rewind(): void {
    this.passed = 0;
    this.reactivated = null;
  }
}
