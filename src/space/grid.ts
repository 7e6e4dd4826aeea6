import { grown } from '../base/collections.js';
import type { Box } from './shapes.js';

const NONE = -1;
const SMALLEST_BOX_PIXELS = 8;
/** Rounding must not send a box of just a level's size to and fro between two levels. */
const SLACK = 1.001;
/** Cells beyond this are one cell, so that their numbers stay 32-bit. */
const LAST_CELL = 1 << 30;
const FIRST_CAPACITY = 16;
const [NEXT, PREVIOUS, COLUMN, ROW, LINK_SIZE] = [0, 1, 2, 3, 4];

function cellOf(position: number, cellsPerPixel: number): number {
  const cell = Math.floor(position * cellsPerPixel);
  return (Math.abs(cell) > LAST_CELL ? Math.sign(cell) * LAST_CELL : cell) | 0;
}

/** Boxes of about one size, each filed under the cell of its top left corner. The cells wrap around a small table. */
export class Level<T extends Box> {
  revision = 0;
  /** By slot. An item keeps its slot for as long as it is here. */
  readonly items: (T | null)[] = [];
  private readonly free: number[] = [];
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
    const slot = this.free.pop() ?? this.items.length;
    this.items[slot] = item;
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

  remove(slot: number): void {
    this.unlink(slot);
    this.items[slot] = null;
    // No box touches it.
    this.boxes[slot * 4] = Number.NaN;
    if (this.free.push(slot) === this.items.length) this.items.length = this.free.length = 0;
  }

  query(box: Box, found: T[], except: unknown): void {
    const { cellsPerPixel, links, heads, items } = this;
    const firstColumn = cellOf(box.left - this.widest, cellsPerPixel);
    const lastColumn = cellOf(box.right, cellsPerPixel);
    const firstRow = cellOf(box.top - this.tallest, cellsPerPixel);
    const lastRow = cellOf(box.bottom, cellsPerPixel);
    if ((lastColumn - firstColumn + 1) * (lastRow - firstRow + 1) > items.length) {
      for (let slot = 0; slot < items.length; slot++)
        if (this.touches(slot, box) && items[slot] !== except) found.push(this.placed(slot));
      return;
    }
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let slot = heads[this.bucket(column, row)]; slot !== NONE; slot = links[slot * LINK_SIZE + NEXT]) {
          const at = slot * LINK_SIZE;
          const isInCell = links[at + COLUMN] === column && links[at + ROW] === row;
          if (isInCell && items[slot] !== except && this.touches(slot, box)) found.push(this.placed(slot));
        }
      }
    }
  }

  private placed(slot: number): T {
    const { boxes } = this;
    const item = this.items[slot] as T;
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
    this.revision++;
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
  /** Null while the item is in no grid. */
  gridLevel: Level<Box> | null;
  gridSlot: number;
}

/**
 * Finds the boxes near a box. It has a level for each size, so that a box of any size sits in one cell, and
 * adding, moving and removing take constant time.
 */
export class Grid<T extends GridItem> {
  private readonly levels: Level<T>[] = [];
  /** Also of items that it did not hold. */
  private removals = 0;

  /** Goes up with each change, so that what was worked out from the items can tell that it is stale. */
  get revision(): number {
    let sum = this.removals;
    for (const { revision } of this.levels) sum += revision;
    return sum;
  }

  /** Adds an item, or moves it. Returns whether it has kept its level and slot. */
  put(item: T, box: Box): boolean {
    const level = this.levelFor(Math.max(box.right - box.left, box.bottom - box.top));
    if (level === item.gridLevel) {
      level.move(item.gridSlot, box);
      return true;
    }
    this.remove(item);
    item.gridLevel = level;
    item.gridSlot = level.add(item, box);
    return false;
  }

  remove(item: T): void {
    this.removals++;
    item.gridLevel?.remove(item.gridSlot);
    item.gridLevel = null;
  }

  /** Appends each item whose box overlaps or touches `box` to `found`, once, in no defined order. */
  query(box: Box, found: T[], except?: unknown): void {
    for (const level of this.levels) if (level.items.length > 0) level.query(box, found, except);
  }

  private levelFor(size: number): Level<T> {
    for (let index = 0, pixels = SMALLEST_BOX_PIXELS; ; index++, pixels *= 2) {
      this.levels[index] ??= new Level(pixels);
      if (!(size > pixels * SLACK)) return this.levels[index];
    }
  }
}
