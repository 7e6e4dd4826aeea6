/** Gives the item with the lowest id first. */
export class MinHeap<T extends { readonly id: number }> {
  readonly items: T[] = [];

  push(item: T): void {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1].id > item.id; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  /** Drops `items[0]`. */
  shift(): void {
    const { items } = this;
    const last = items.pop();
    if (!last || items.length === 0) return;
    let at = 0;
    for (let child = 1; child < items.length; child = at * 2 + 1) {
      if (child + 1 < items.length && items[child + 1].id < items[child].id) child++;
      if (items[child].id >= last.id) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
  }
}
