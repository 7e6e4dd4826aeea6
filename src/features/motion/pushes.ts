import type { Rows } from '../../core/rows.js';
import type { Walker } from '../collisions/index.js';
import { createCrowd, type Part } from './crowd.js';

// Where the numbers of a row's push are.
export const PUSH_X = 0;
export const PUSH_Y = 1;
export const PUSH_LENGTH = 2;

/** Writes the push of each member of one group into `pushes`. */
export type Solver = (parts: readonly Part[], all: Rows<Walker>, halted: boolean, pushes: Float64Array) => void;

/** Pushes each overlapping pair apart once. A closure, with its constants inside, for the same reason as the crowd. */
export function createSolver(capacity: number): Solver {
  /** Later pairs see this much of a push. With all of it the order of the pairs would show, as jitter. */
  const SEEN = 0.4;
  /** Everybody gives way as if it walked at about this speed into the other, so that those at rest part too. */
  const LEAST_APPROACH = 0.3;
  /** The pushes of several neighbours add up to too much for one that keeps walking into them, and it would shake. */
  const WALKING_SCALE = 0.77;
  /** Nothing shakes at rest, and so a heap spreads sooner. */
  const RESTING_SCALE = 1.3;
  /** More contacts than this push no harder, or those at the edge of a heap would be flung far. */
  const MOST_CONTACTS = 12;
  /** Two that are closer than this many pixels are on one spot. */
  const HAIR = 1e-12;

  const { rows, aimXs, aimYs, hSpeeds, vSpeeds, radii, ranks, finders, found, gather, search } = createCrowd(capacity);
  /** Where later pairs see a member. */
  const xs = new Float64Array(capacity);
  const ys = new Float64Array(capacity);
  /** Its pushes from the pairs that it found itself. They are kept apart, so that those pairs need not wait in turn. */
  const ownXs = new Float64Array(capacity);
  const ownYs = new Float64Array(capacity);
  const contacts = new Int32Array(capacity);

  function pushApart(pairs: number): void {
    for (let i = 0; i < pairs; i++) {
      const me = finders[i];
      const other = found[i];
      const x = xs[other];
      const y = ys[other];
      let dx = xs[me] - x;
      let dy = ys[me] - y;
      if (dx * dx + dy * dy < HAIR * HAIR) {
        // A direction from a hash. A call here, as to `cos`, would slow the whole loop.
        dx = Math.imul(me + other, 0x9e3779b1) * (HAIR / 0x80000000);
        dy = Math.imul(me - other, 0x85ebca6b) * (HAIR / 0x80000000);
      }
      const squared = dx * dx + dy * dy;
      const apart = radii[me] + radii[other];
      // Who walks into another gives way. If both gave way alike, a horde's rear would crush its front.
      let lead = ((hSpeeds[me] + hSpeeds[other]) * dx + (vSpeeds[me] + vSpeeds[other]) * dy) * apart;
      const half = LEAST_APPROACH * squared + Math.abs(lead);
      // One that is bound for a place has the right of way, or two bound for the same would never arrive.
      if (ranks[me] !== ranks[other]) lead = ranks[me] > ranks[other] ? half : -half;
      const depth = apart * Math.sqrt(squared) - squared;
      // Earlier pushes may have parted them. The sum is then zero, where `Math.max` would branch, and miss.
      const unit = (depth + Math.abs(depth)) * (SEEN / 4 / (half * squared));
      const mine = (half - lead) * unit;
      const theirs = (half + lead) * unit;
      ownXs[me] += dx * mine;
      ownYs[me] += dy * mine;
      xs[other] = x - dx * theirs;
      ys[other] = y - dy * theirs;
      contacts[other]++;
    }
  }

  function meetAll(count: number): void {
    let pairs = 0;
    for (let me = 0; me < count; me++) {
      const before = pairs;
      pairs = search(me, pairs);
      contacts[me] += pairs - before;
      if (pairs <= 2 * capacity) continue;
      pushApart(pairs);
      pairs = 0;
    }
    pushApart(pairs);
  }

  function write(count: number, pushes: Float64Array): void {
    for (let me = 0; me < count; me++) {
      const met = contacts[me];
      let scale = hSpeeds[me] !== 0 || vSpeeds[me] !== 0 ? WALKING_SCALE : RESTING_SCALE;
      if (met < 2) scale = 1;
      else if (met > MOST_CONTACTS) scale = (WALKING_SCALE * MOST_CONTACTS) / met;
      const at = rows[me] * PUSH_LENGTH;
      pushes[at + PUSH_X] = (xs[me] - aimXs[me] + ownXs[me]) * scale * (1 / SEEN);
      pushes[at + PUSH_Y] = (ys[me] - aimYs[me] + ownYs[me]) * scale * (1 / SEEN);
    }
  }

  return (parts, all, halted, pushes) => {
    const count = gather(parts, all, halted);
    xs.set(aimXs.subarray(0, count));
    ys.set(aimYs.subarray(0, count));
    for (const sums of [ownXs, ownYs, contacts]) sums.fill(0, 0, count);
    meetAll(count);
    write(count, pushes);
  };
}
