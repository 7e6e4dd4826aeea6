const DIGIT_BITS = 13;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
/** Below this many items, clearing the digit counts costs more than moving items one by one. */
const FEW_ITEMS = 24;

/** Stable sorting by counting, in linear time. It keeps its buffers, so that a frame makes no garbage. */
export class RadixSorter {
  private counts = new Uint32Array(DIGIT_MASK + 1);
  private readonly float = new DataView(new ArrayBuffer(8));
  private words = new Uint32Array(0);
  private spare = new Uint32Array(0);

  /** Sorts `order[start..end)`, which are indices into `keys`, by ascending key. Keys are finite. */
  sort(order: Uint32Array, start: number, end: number, keys: Float64Array): void {
    let least = Infinity;
    let most = -Infinity;
    let sorted = true;
    let whole = true;
    for (let i = start; i < end; i++) {
      const key = keys[order[i]];
      if (key < most) sorted = false;
      else most = key;
      if (key < least) least = key;
      if (Math.floor(key) !== key) whole = false;
    }
    if (sorted) return;
    if (end - start <= FEW_ITEMS) {
      insertEach(order, start, end, keys);
      return;
    }
    if (this.words.length < keys.length) this.words = new Uint32Array(keys.length);
    if (this.spare.length < order.length) this.spare = new Uint32Array(order.length);
    if (whole && most - least <= 0xffffffff) {
      for (let i = start; i < end; i++) this.words[order[i]] = keys[order[i]] - least;
      this.sortByWords(order, start, end, most - least);
      return;
    }
    for (const byteOffset of [4, 0]) {
      for (let i = start; i < end; i++) this.words[order[i]] = this.wordOf(keys[order[i]], byteOffset);
      this.sortByWords(order, start, end, 0xffffffff);
    }
  }

  /**
   * Sorts the indices from `start` to `end` into the beginning of `order`, in one round. Keys are whole, and are taken
   * as no lower than `least` and no higher than `most`. Returns false, having done nothing, if they are too far apart for that to pay.
   */
  sortNarrow(order: Uint32Array, start: number, end: number, keys: Float64Array, least: number, most: number): boolean {
    const digits = most - least + 1;
    if (!(digits <= (end - start) * 8)) return false;
    if (this.counts.length < digits) this.counts = new Uint32Array(digits * 2);
    if (this.words.length < keys.length) this.words = new Uint32Array(keys.length);
    const { counts, words } = this;
    counts.fill(0, 0, digits);
    for (let i = start; i < end; i++) {
      const digit = (Math.min(Math.max(keys[i], least), most) - least) | 0;
      words[i] = digit;
      counts[digit]++;
    }
    this.countsToStarts(digits, 0);
    for (let i = start; i < end; i++) order[counts[words[i]]++] = i;
    return true;
  }

  private countsToStarts(digits: number, start: number): void {
    const { counts } = this;
    for (let digit = 0, next = start; digit < digits; digit++) {
      const count = counts[digit];
      counts[digit] = next;
      next += count;
    }
  }

  /** Half of a double's bits, changed so that they order as unsigned numbers the way the doubles do. */
  private wordOf(key: number, byteOffset: number): number {
    this.float.setFloat64(0, key + 0);
    const word = this.float.getUint32(byteOffset);
    return key < 0 ? ~word : byteOffset === 0 ? word | 0x80000000 : word;
  }

  private sortByWords(order: Uint32Array, start: number, end: number, most: number): void {
    const { counts, words, spare } = this;
    for (let shift = 0; shift < 32 && most >>> shift > 0; shift += DIGIT_BITS) {
      const digits = Math.min(most >>> shift, DIGIT_MASK) + 1;
      counts.fill(0, 0, digits);
      for (let i = start; i < end; i++) counts[(words[order[i]] >>> shift) & DIGIT_MASK]++;
      this.countsToStarts(digits, start);
      for (let i = start; i < end; i++) spare[counts[(words[order[i]] >>> shift) & DIGIT_MASK]++] = order[i];
      order.set(spare.subarray(start, end), start);
    }
  }
}

function insertEach(order: Uint32Array, start: number, end: number, keys: Float64Array): void {
  for (let i = start + 1; i < end; i++) {
    const item = order[i];
    let at = i;
    for (; at > start && keys[order[at - 1]] > keys[item]; at--) order[at] = order[at - 1];
    order[at] = item;
  }
}
