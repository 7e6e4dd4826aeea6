import { grown } from '../base/collections.js';
import type { Box } from './shapes.js';

const NONE = -1;
const SMALLEST_CELL_PIXELS = 16;
/** Cells beyond this are one cell, so that their numbers stay 32-bit. */
const LAST_CELL = 1 << 30;
const FIRST_CAPACITY = 16;
const [NEXT, PREVIOUS, COLUMN, ROW, LINK_SIZE] = [0, 1, 2, 3, 4];

function cellOf(position: number, cellsPerPixel: number): number {
  const cell = Math.floor(position * cellsPerPixel);
  return (Math.abs(cell) > LAST_CELL ? Math.sign(cell) * LAST_CELL : cell) | 0;
}

/** Boxes of about one size, each filed under the cell of its top left corner. The cells wrap around a small table. */
class Level<T extends Box> {
  readonly items: T[] = [];
  private boxes = new Float64Array(FIRST_CAPACITY * 4);
  private links = new Int32Array(FIRST_CAPACITY * LINK_SIZE);
  private sideBits = 3;
  private heads = new Int32Array(1 << (2 * this.sideBits)).fill(NONE);
  private readonly cellsPerPixel: number;
  private widest = 0;
  private tallest = 0;

  constructor(readonly largestPixels: number) {
    // With cells twice as large as the boxes, a query by a like box reads two or three cells a side at most.
    this.cellsPerPixel = 1 / (2 * largestPixels);
  }

  add(item: T, box: Box): number {
    const slot = this.items.push(item) - 1;
    if (slot * 4 === this.boxes.length) {
      this.boxes = grown(this.boxes, slot * 8);
      this.links = grown(this.links, slot * 2 * LINK_SIZE);
    }
    // A sparse table: each stranger in a bucket costs a query a cache miss.
    if (slot * 4 > this.heads.length) {
      this.heads = new Int32Array(1 << (2 * ++this.sideBits)).fill(NONE);
      for (let each = 0; each < slot; each++) this.link(each);
    }
    this.write(slot, box);
    this.link(slot);
    return slot;
  }

  move(slot: number, box: Box): void {
    this.write(slot, box);
    const at = slot * LINK_SIZE;
    const { links, cellsPerPixel } = this;
    if (links[at + COLUMN] === cellOf(box.left, cellsPerPixel) && links[at + ROW] === cellOf(box.top, cellsPerPixel)) {
      return;
    }
    this.unlink(slot);
    this.link(slot);
  }

  /** Fills the gap with the last item, and returns that one. */
  remove(slot: number): T {
    const last = this.items.length - 1;
    const moved = this.items[last];
    this.unlink(slot);
    if (slot !== last) {
      this.unlink(last);
      this.items[slot] = moved;
      this.boxes.copyWithin(slot * 4, last * 4, last * 4 + 4);
      this.link(slot);
    }
    this.items.pop();
    return moved;
  }

  query(box: Box, found: T[]): void {
    const { cellsPerPixel, links, heads, items } = this;
    const firstColumn = cellOf(box.left - this.widest, cellsPerPixel);
    const lastColumn = cellOf(box.right, cellsPerPixel);
    const firstRow = cellOf(box.top - this.tallest, cellsPerPixel);
    const lastRow = cellOf(box.bottom, cellsPerPixel);
    if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > items.length) {
      for (let slot = 0; slot < items.length; slot++) if (this.touches(slot, box)) found.push(this.placed(slot));
      return;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let slot = heads[this.bucket(column, row)]; slot !== NONE; slot = links[slot * LINK_SIZE + NEXT]) {
          const at = slot * LINK_SIZE;
          if (this.touches(slot, box) && links[at + COLUMN] === column && links[at + ROW] === row) {
            found.push(this.placed(slot));
          }
        }
      }
    }
  }

  private placed(slot: number): T {
    const { boxes } = this;
    const item = this.items[slot];
    item.left = boxes[slot * 4];
    item.top = boxes[slot * 4 + 1];
    item.right = boxes[slot * 4 + 2];
    item.bottom = boxes[slot * 4 + 3];
    return item;
  }

  private touches(slot: number, box: Box): boolean {
    const { boxes } = this;
    const at = slot * 4;
    return (
      boxes[at] <= box.right && boxes[at + 1] <= box.bottom && boxes[at + 2] >= box.left && boxes[at + 3] >= box.top
    );
  }

  private write(slot: number, box: Box): void {
    const { boxes } = this;
    boxes[slot * 4] = box.left;
    boxes[slot * 4 + 1] = box.top;
    boxes[slot * 4 + 2] = box.right;
    boxes[slot * 4 + 3] = box.bottom;
    if (box.right - box.left > this.widest) this.widest = box.right - box.left;
    if (box.bottom - box.top > this.tallest) this.tallest = box.bottom - box.top;
  }

  /** Each wrap shifts the other axis, so that a long, thin world still fills the table. */
  private bucket(column: number, row: number): number {
    const bits = this.sideBits;
    const mask = (1 << bits) - 1;
    return (((row + (column >> bits) * 7) & mask) << bits) | ((column + (row >> bits) * 11) & mask);
  }

  private link(slot: number): void {
    const { links, heads } = this;
    const at = slot * LINK_SIZE;
    links[at + COLUMN] = cellOf(this.boxes[slot * 4], this.cellsPerPixel);
    links[at + ROW] = cellOf(this.boxes[slot * 4 + 1], this.cellsPerPixel);
    const bucket = this.bucket(links[at + COLUMN], links[at + ROW]);
    links[at + PREVIOUS] = NONE;
    links[at + NEXT] = heads[bucket];
    if (heads[bucket] !== NONE) links[heads[bucket] * LINK_SIZE + PREVIOUS] = slot;
    heads[bucket] = slot;
  }

  private unlink(slot: number): void {
    const { links } = this;
    const at = slot * LINK_SIZE;
    const next = links[at + NEXT];
    const previous = links[at + PREVIOUS];
    if (next !== NONE) links[next * LINK_SIZE + PREVIOUS] = previous;
    if (previous !== NONE) links[previous * LINK_SIZE + NEXT] = next;
    else this.heads[this.bucket(links[at + COLUMN], links[at + ROW])] = next;
  }
}

/** What a grid notes on each item that it holds. Its edges are set when a query finds it. */
export interface GridItem extends Box {
  /** Negative while the item is in no grid. */
  gridLevel: number;
  gridSlot: number;
}

/**
 * Finds the boxes near a box. It has a level for each size, so that a box of any size sits in one cell, and
 * adding, moving and removing take constant time.
 */
export class Grid<T extends GridItem> {
  /** Goes up with each change, so that what was worked out from the items can tell that it is stale. */
  revision = 0;
  private readonly levels: Level<T>[] = [];

  /** Adds an item, or moves it. */
  put(item: T, box: Box): void {
    const size = Math.max(box.right - box.left, box.bottom - box.top);
    let level = 0;
    for (; ; level++) {
      this.levels[level] ??= new Level(level === 0 ? SMALLEST_CELL_PIXELS : this.levels[level - 1].largestPixels * 4);
      if (!(size > this.levels[level].largestPixels)) break;
    }
    if (level === item.gridLevel) {
      this.move(item, box);
      return;
    }
    this.remove(item);
    item.gridLevel = level;
    item.gridSlot = this.levels[level].add(item, box);
  }

  /** Moves an item that it holds, to a box of the same size. */
  move(item: T, box: Box): void {
    this.revision++;
    this.levels[item.gridLevel].move(item.gridSlot, box);
  }

  remove(item: T): void {
    this.revision++;
    if (item.gridLevel < 0) return;
    this.levels[item.gridLevel].remove(item.gridSlot).gridSlot = item.gridSlot;
    item.gridLevel = NONE;
  }

  /** Appends each item whose box overlaps or touches `box` to `found`, once, in no defined order. */
  query(box: Box, found: T[]): void {
    for (const level of this.levels) if (level.items.length > 0) level.query(box, found);
  }
}
