import type { CompiledObject } from '../actors/compiled-object.js';
import type { Entity } from '../actors/entity.js';
import type { Roster } from '../actors/roster.js';
import type { Sprite } from '../draw/sprite.js';
import * as Column from './columns.js';

export const ROW_LENGTH = 8;
const POLAR_LENGTH = 2;
/** Fewer rows are copied faster by a loop than by a call. */
const FEW_ROWS = 8;

/**
 * What a phase has found out about an instance, so that next time it need not look. Whatever could make one of these
 * untrue calls `me.invalidate`. Without them a phase takes the general way, which gives the same result.
 */
export const FastPath = {
  /** It is receiving events, and has no friction, gravity, journey or tween. The three at the end say more. */
  steadyMotion: 1,
  /** It is receiving events, and its sprite is noted. The next three say more. */
  look: 2,
  animates: 4,
  /** It is visible, and has no draw handler, `sortShift` or extras. */
  plainSprite: 8,
  sortsByY: 16,
  /** It is destroyed, and keeps its row until the next sweep. */
  gone: 32,
  /** It is deactivated or gone, so it neither moves nor shows. */
  inactive: 512,
  separates: 64,
  /** It is blocked by walls, or is one. */
  amongWalls: 128,
  hasBody: 256,
} as const;
export const ALL_OF_LOOK = FastPath.look | FastPath.animates | FastPath.plainSprite | FastPath.sortsByY;
export const ALL_OF_MOTION = FastPath.steadyMotion | FastPath.separates | FastPath.amongWalls | FastPath.hasBody;

/** Where the row that begins at `at` is in `Page.polar`. */
export function polarAt(at: number): number {
  return at >> 2;
}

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
  readonly polar: Float64Array;
  readonly known: Uint16Array;
  count = 0;

  constructor(capacity: number) {
    // One buffer, for making a buffer costs more than a spawn does.
    const floats = capacity * ROW_LENGTH;
    const bytes = floats * Float64Array.BYTES_PER_ELEMENT;
    const polarBytes = capacity * POLAR_LENGTH * Float64Array.BYTES_PER_ELEMENT;
    const buffer = new ArrayBuffer(2 * bytes + polarBytes + capacity * Uint16Array.BYTES_PER_ELEMENT);
    this.numbers = new Float64Array(buffer, 0, floats);
    this.looks = new Float64Array(buffer, bytes, floats);
    this.polar = new Float64Array(buffer, 2 * bytes, capacity * POLAR_LENGTH);
    this.known = new Uint16Array(buffer, 2 * bytes + polarBytes);
  }

  /** Copies the numbers of `count` rows to this page. `start` and `at` are where they begin, there and here. */
  copy(from: Page, start: number, at: number, count: number): void {
    const { numbers, looks, polar } = this;
    const end = start + count * ROW_LENGTH;
    if (count > FEW_ROWS) {
      numbers.set(from.numbers.subarray(start, end), at);
      looks.set(from.looks.subarray(start, end), at);
      polar.set(from.polar.subarray(polarAt(start), polarAt(end)), polarAt(at));
      return;
    }
    for (let i = start, to = at; i < end; i++, to++) {
      numbers[to] = from.numbers[i];
      looks[to] = from.looks[i];
    }
    for (let i = polarAt(start), to = polarAt(at); i < polarAt(end); i++, to++) polar[to] = from.polar[i];
  }

  /** Moves the instances' numbers into the next rows. */
  adopt(owners: readonly RowOwner[]): void {
    const first = this.count * ROW_LENGTH;
    forEachRun(owners, ({ page, at }, index, count) => this.copy(page, at, first + index * ROW_LENGTH, count));
    for (let i = 0; i < owners.length; i++) {
      owners[i].page = this;
      owners[i].at = first + i * ROW_LENGTH;
    }
    this.count += owners.length;
  }
}

/** Calls `visit` for each run of instances whose rows follow each other, with the first, its index, and how many. */
export function forEachRun(
  owners: readonly RowOwner[],
  visit: (first: RowOwner, index: number, count: number) => void,
): void {
  for (let start = 0, end = 1; start < owners.length; start = end++) {
    const { page, at } = owners[start];
    while (end < owners.length && owners[end].page === page && owners[end].at === at + (end - start) * ROW_LENGTH)
      end++;
    visit(owners[start], start, end - start);
  }
}

/** Small, because a destroyed instance that somebody holds on to keeps its whole page alive. */
const LOOSE_ROWS = 32;
/** For those that a sweep leaves behind. Thousands can go at once, and each page takes time to make. */
const LEFT_ROWS = 128;

/**
 * The numbers that every step reads, for all instances in the room, oldest first, in one array. A pass over it is
 * several times as fast as one over the instances, which lie all over the heap.
 */
export class Rows<E extends Entity & RowOwner> {
  page = new Page(0);
  /** By row. Past `page.count` are those that have no row yet. */
  members: readonly E[] = [];
  kinds: CompiledObject[] = [];
  /** These two are by row, and hold while `FastPath.look`. */
  sprites: (Sprite | null)[] = [];
  depths = new Float64Array(0);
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
    if (this.page.count < items.length) this.add(items.slice(this.page.count));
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

  private add(newcomers: readonly E[]): void {
    for (let i = 0; i < newcomers.length; i++) this.kinds.push(newcomers[i].kind);
    this.page.adopt(newcomers);
  }

  private layOut(items: readonly E[]): void {
    const { page: old, members } = this;
    // Where instances come and go, the list is swept when it has doubled.
    const capacity = Math.ceil(items.length * (items.length < members.length ? 2.1 : 1.25)) + LOOSE_ROWS;
    this.page = new Page(capacity);
    this.members = items;
    this.sprites = Array(capacity).fill(null);
    this.depths = new Float64Array(capacity);
    this.kinds = [];
    this.add(items);
    const left = members.filter((me) => me.page === old);
    for (let next = 0; next < left.length; next += LEFT_ROWS) {
      const some = left.slice(next, next + LEFT_ROWS);
      new Page(some.length).adopt(some);
    }
  }
}
