import type { CompiledObject } from '../../actors/compiled-object.js';
import * as Column from '../../core/columns.js';
import { FastPath, ROW_LENGTH, type Rows } from '../../core/rows.js';
import type { Walker } from '../collisions/index.js';

/** One object's part of a group. */
export interface Part {
  readonly kind: CompiledObject;
  readonly radius: number;
  readonly count: number;
}

/** The members of one group, sorted by the cell that each is in. The arrays are by place in that order. */
export interface Crowd {
  readonly rows: Int32Array;
  /** Where its velocity alone would take it. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly hSpeeds: Float64Array;
  readonly vSpeeds: Float64Array;
  readonly radii: Float64Array;
  /** Of two that meet, the higher has the right of way. Zero unless it is bound for a place. */
  readonly ranks: Int32Array;
  /** The two places of each pair that has been found. */
  readonly finders: Int32Array;
  readonly found: Int32Array;
  /** Takes in those that move in this step, and returns how many they are. The first part has the highest ranks. */
  gather(parts: readonly Part[], all: Rows<Walker>, halted: boolean): number;
  /** The first place in a line of the table, which has an even number of them. After the last line, the count. */
  startOf(line: number): number;
  /**
   * Adds the members that overlap this one to the `length` pairs so far, and returns the new length. Of each pair, only
   * one finds the other. There is room if `length` is at most twice the capacity.
   */
  search(place: number, length: number): number;
}

/** Of a table with one to four cells for each member. In one below 4 by 4, two would find each other twice. */
function sideFor(count: number): number {
  return Math.max(4, 1 << ((33 - Math.clz32(count)) >> 1));
}

/** One on a path is never pushed, so the others must give way to it. */
function rankOf({ journey }: Walker, ifBound: number): number {
  return !journey ? 0 : 'name' in journey ? 0x7fffffff : ifBound;
}

/** Half the width of a cell: enough for those of about the mean size, but not for a few giants. */
function cellRadiusFor(parts: readonly Part[], total: number): number {
  const mean = parts.reduce((sum, { radius, count }) => sum + radius * count, 0) / total;
  return parts.reduce((most, { radius }) => (radius < mean * 1.5 ? Math.max(most, radius) : most), mean);
}

/**
 * The cells wrap around a square table in which each line goes on in the next, so neighbours in a line lie side by
 * side. A closure and not a class, for a compiler drops most checks on arrays that it knows to be constant.
 * Each `| 0` spares it a check for overflow.
 */
export function createCrowd(capacity: number): Crowd {
  /** Bounds the work when thousands start on one spot. In a crowd that has spread, each overlaps only a few. */
  const MOST_FOUND = 12;
  const rows = new Int32Array(capacity);
  const xs = new Float64Array(capacity);
  const ys = new Float64Array(capacity);
  const hSpeeds = new Float64Array(capacity);
  const vSpeeds = new Float64Array(capacity);
  const radii = new Float64Array(capacity);
  const cells = new Int32Array(capacity);
  const ranks = new Int32Array(capacity);
  const finders = new Int32Array(3 * capacity + 1);
  const found = new Int32Array(3 * capacity + 1);
  /** −1 for a row that holds no member. */
  const cellsByRow = new Int32Array(capacity);
  const radiiByRow = new Float64Array(capacity);
  const ranksByRow = new Int32Array(capacity);
  /** For each cell, the place of its first member, and at the end their number. */
  const starts = new Int32Array(sideFor(capacity) * sideFor(capacity) + 1);
  const table = { side: 0, cellRadius: 0 };

  function file(
    { kind, radius }: Part,
    topRank: number,
    { page, kinds, members }: Rows<Walker>,
    halted: boolean,
  ): void {
    const { numbers, known, count } = page;
    const side = table.side | 0;
    const lastCell = (side * side - 1) | 0;
    const { inactive } = FastPath;
    const steady = halted ? 0 : FastPath.steadyMotion;
    const perPixel = 1 / (2 * table.cellRadius);
    for (let row = 0; row < count; row++) {
      const flags = known[row];
      if (kinds[row] !== kind || flags & inactive || !(flags & steady || members[row].updatesThisStep)) continue;
      const at = row * ROW_LENGTH;
      const column = Math.floor((numbers[at + Column.x] + numbers[at + Column.hSpeed]) * perPixel) | 0;
      const line = Math.floor((numbers[at + Column.y] + numbers[at + Column.vSpeed]) * perPixel);
      cellsByRow[row] = (Math.imul(line, side) + column) & lastCell;
      radiiByRow[row] = radius;
      ranksByRow[row] = flags & steady ? 0 : rankOf(members[row], topRank - row);
    }
  }

  /** In one piece, for parts that were small enough to be inlined would lose the constant arrays, and run slower. */
  function gather(parts: readonly Part[], all: Rows<Walker>, halted: boolean): number {
    const { numbers, count: rowCount } = all.page;
    const total = parts.reduce((sum, { count }) => sum + count, 0);
    table.side = sideFor(total);
    table.cellRadius = cellRadiusFor(parts, total);
    cellsByRow.fill(-1, 0, rowCount);
    for (let i = 0; i < parts.length; i++) file(parts[i], (parts.length - i) * rowCount, all, halted);

    // A counting sort.
    const size = table.side * table.side;
    starts.fill(0, 0, size + 1);
    for (let row = 0; row < rowCount; row++) if (cellsByRow[row] >= 0) starts[cellsByRow[row]]++;
    let count = 0;
    for (let cell = 0; cell <= size; cell++) {
      count += starts[cell];
      starts[cell] = count;
    }
    for (let row = rowCount - 1; row >= 0; row--) if (cellsByRow[row] >= 0) rows[--starts[cellsByRow[row]]] = row;

    for (let place = 0; place < count; place++) {
      const row = rows[place];
      const at = row * ROW_LENGTH;
      const h = numbers[at + Column.hSpeed];
      const v = numbers[at + Column.vSpeed];
      xs[place] = numbers[at + Column.x] + h;
      ys[place] = numbers[at + Column.y] + v;
      hSpeeds[place] = h;
      vSpeeds[place] = v;
      radii[place] = radiiByRow[row];
      cells[place] = cellsByRow[row];
      ranks[place] = ranksByRow[row];
    }
    return count;
  }

  /** Adds to the `length` found so far those between two places that overlap a member. Returns the new length. */
  function find(place: number, from: number, to: number, length: number): number {
    const x = xs[place];
    const y = ys[place];
    const radius = radii[place];
    for (let other = from, most = (length + MOST_FOUND) | 0; other < to && length < most; other++) {
      const dx = x - xs[other];
      const dy = y - ys[other];
      const apart = radius + radii[other];
      // It is written in any case: every second one overlaps, so a branch would miss all the time.
      finders[length] = place;
      found[length] = other;
      length = (length + Number(dx * dx + dy * dy < apart * apart)) | 0;
    }
    return length;
  }

  function findIn(place: number, cell: number, length: number): number {
    const wrapped = cell & (table.side * table.side - 1);
    return find(place, starts[wrapped], starts[wrapped + 1], length);
  }

  /** As `search` does, but cell by cell, for those below lie past the table's end. */
  function findAtEnd(place: number, cell: number, length: number): number {
    length = find(place, place + 1, starts[cell + 1], length);
    length = findIn(place, cell + 1, length);
    for (let by = table.side - 1; by <= table.side + 1; by++) length = findIn(place, cell + by, length);
    return length;
  }

  /** One that is too large for a cell also finds the smaller ones in the cells beyond those that touch its own. */
  function findFar(place: number, cell: number, length: number): number {
    const { side, cellRadius } = table;
    const reach = Math.ceil(radii[place] / cellRadius);
    const [first, last] = [Math.max(-reach, -side / 2), Math.min(reach, side / 2 - 1)];
    for (let down = first; down <= last; down++) {
      for (let across = first; across <= last; across++) {
        if (Math.abs(down) <= 1 && Math.abs(across) <= 1) continue;
        for (let i = length, end = findIn(place, cell + down * side + across, length); i < end; i++)
          if ((radii[found[i]] - radii[place] || found[i] - place) < 0) found[length++] = found[i];
      }
    }
    return length;
  }

  return {
    rows,
    xs,
    ys,
    hSpeeds,
    vSpeeds,
    radii,
    ranks,
    finders,
    found,
    gather,
    startOf: (line) => starts[line * table.side],
    search(place, length) {
      const cell = cells[place];
      const side = table.side | 0;
      const below = cell + side;
      // The rest of its own cell and the next, then the three below.
      const near =
        below + 1 < Math.imul(side, side)
          ? find(place, starts[below - 1], starts[below + 2], find(place, place + 1, starts[cell + 2], length))
          : findAtEnd(place, cell, length);
      return radii[place] > table.cellRadius ? findFar(place, cell, near) : near;
    },
  };
}
