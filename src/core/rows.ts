import type { Entity } from '../actors/entity.js';
import type { Roster } from '../actors/roster.js';
import type { Sprite } from '../draw/sprite.js';
import * as Column from './columns.js';

export const ROW_LENGTH = 8;

/**
 * What a phase has found out about an instance, so that next time it need not look. Whatever could make one of these
 * untrue calls `me.invalidate`. Without them a phase takes the general way, which gives the same result.
 */
export const FastPath = {
  /** It is receiving events, and moves by its velocity alone. */
  linearMotion: 1,
  /** It is receiving events, and its sprite is noted. The next three say more. */
  look: 2,
  animates: 4,
  /** It is visible, and has no draw handler, `sortShift` or extras. */
  plainSprite: 8,
  sortsByY: 16,
  /** It is destroyed, and keeps its row until the next sweep. */
  gone: 32,
} as const;
export const ALL_OF_LOOK = FastPath.look | FastPath.animates | FastPath.plainSprite | FastPath.sortsByY;

export interface RowOwner {
  page: Page;
  /** Where its row begins in the page's numbers. */
  at: number;
}

/** Rows for instances. Each instance points at its own. */
export class Page {
  readonly numbers: Float64Array;
  /** What only drawing reads is apart, so that the other phases fetch half as much memory. */
  readonly looks: Float64Array;
  readonly known: Uint8Array;
  count = 0;

  constructor(capacity: number) {
    // One buffer, for making a buffer costs more than a spawn does.
    const floats = capacity * ROW_LENGTH;
    const bytes = floats * Float64Array.BYTES_PER_ELEMENT;
    const buffer = new ArrayBuffer(2 * bytes + capacity);
    this.numbers = new Float64Array(buffer, 0, floats);
    this.looks = new Float64Array(buffer, bytes, floats);
    this.known = new Uint8Array(buffer, 2 * bytes);
  }

  /** Moves an instance's numbers into the next row. */
  adopt(me: RowOwner): void {
    const { page: from } = me;
    const at = this.count++ * ROW_LENGTH;
    for (let column = 0; column < ROW_LENGTH; column++) {
      this.numbers[at + column] = from.numbers[me.at + column];
      this.looks[at + column] = from.looks[me.at + column];
    }
    me.page = this;
    me.at = at;
  }
}

/** Small, because a destroyed instance that somebody holds on to keeps its whole page alive. */
const LOOSE_ROWS = 32;

/**
 * The numbers that every step reads, for all instances in the room, oldest first, in one array. A pass over it is
 * several times as fast as one over the instances, which lie all over the heap.
 */
export class Rows<E extends Entity & RowOwner> {
  page = new Page(0);
  /** By row. Past `page.count` are those that have no row yet. */
  members: readonly E[] = [];
  /** By row, while `FastPath.look`. */
  sprites: (Sprite | null)[] = [];
  private loose = new Page(0);

  constructor(private readonly everyone: Roster<E>) {}

  /** A page with room for an instance that is not in the room, or not yet. */
  loosePage(): Page {
    if (this.loose.count === this.loose.known.length) this.loose = new Page(LOOSE_ROWS);
    return this.loose;
  }

  /** Gives everybody in the room a row. They keep it, whatever handlers do, until this is called again. */
  gather(): this {
    const { items } = this.everyone;
    if (items !== this.members || items.length > this.page.known.length) this.layOut(items);
    for (let row = this.page.count; row < items.length; row++) this.page.adopt(items[row]);
    return this;
  }

  /** A number that changes when any active instance moves. */
  sumOfPositions(): number {
    const { numbers, known, count } = this.page;
    const { SQRT2 } = Math;
    let sum = 0;
    for (let row = 0; row < count; row++) {
      if ((known[row] & FastPath.look) === 0 && !this.members[row].active) continue;
      sum += numbers[row * ROW_LENGTH + Column.x] + numbers[row * ROW_LENGTH + Column.y] * SQRT2;
    }
    return sum;
  }

  private layOut(items: readonly E[]): void {
    const { page: old, members } = this;
    // Where instances come and go, the list is swept when it has doubled.
    const capacity = Math.ceil(items.length * (items.length < members.length ? 2.1 : 1.25)) + LOOSE_ROWS;
    this.page = new Page(capacity);
    this.members = items;
    this.sprites = Array(capacity).fill(null);
    for (const me of items) this.page.adopt(me);
    for (const me of members) if (me.page === old) this.loosePage().adopt(me);
  }
}
