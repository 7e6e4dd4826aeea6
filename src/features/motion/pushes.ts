import type { Clock } from '../../clock/clock.js';
import type { Rows } from '../../core/rows.js';
import type { Walker } from '../collisions/index.js';
import { createCrowd, type Part } from './crowd.js';

// Where the numbers of a row's push are.
export const PUSH_X = 0;
export const PUSH_Y = 1;
export const PUSH_LENGTH = 2;

/** Writes the push of each member of one group into `pushes`. */
export type Solver = (parts: readonly Part[], all: Rows<Walker>, clock: Clock, pushes: Float64Array) => void;

/**
 * Adds up, for each member, what would part it from each that it overlaps. A closure with its constants inside, for the
 * same reason as the crowd.
 */
export function createSolver(capacity: number): Solver {
  /** Everybody gives way as if it walked at about this speed into the other, so that those at rest part too. */
  const LEAST_APPROACH = 0.25;
  /** A pair allows for this much of its earlier pushes. With none a fast horde spins, and with all it jitters. */
  const SEEN = 0.27;
  /** The pushes of several neighbours add up to too much. With more than this of their sum, a crowd shakes. */
  const CROWDED_SCALE = 0.85;
  /** Two that are closer than this many pixels are on one spot. */
  const HAIR = 1e-12;
  /** The angle of a step aside, in radians. Once two are out of line, their pushes do the rest. */
  const ASIDE = 1 / 16;

  const { rows, xs, ys, hSpeeds, vSpeeds, radii, ranks, finders, found, gather, startOf, search } =
    createCrowd(capacity);
  const pushXs = new Float64Array(capacity);
  const pushYs = new Float64Array(capacity);
  const contacts = new Int32Array(capacity);

  function pushApart(pairs: number, step: number): void {
    for (let i = 0; i < pairs; i++) {
      const me = finders[i];
      const other = found[i];
      let dx = xs[me] - xs[other];
      let dy = ys[me] - ys[other];
      const apart = radii[me] + radii[other];
      if (Math.abs(dx * dy) < HAIR * HAIR) {
        const distance = Math.abs(dx + dy);
        const closing = (hSpeeds[other] - hSpeeds[me]) * dx + (vSpeeds[other] - vSpeeds[me]) * dy;
        if (distance < HAIR) {
          // Directions that spread evenly, and differ from spot to spot. A call, as to `cos`, would slow the whole loop.
          const turn = me * 31 + other + (xs[me] + ys[me]) * 7;
          dx = (Math.imul(turn, 0xc13fa9a9) | 1) * (HAIR / 0x80000000);
          dy = Math.imul(turn, 0x91e10da5) * (HAIR / 0x80000000);
        } else if (2 * closing > apart * distance || (ranks[me] && ranks[other])) {
          // Two in one row or column would pass through each other, or jam. A wall may be on either side, so both are tried.
          const aside = (step & 1 ? ASIDE : -ASIDE) * distance;
          dx ||= aside;
          dy ||= aside;
        }
      }
      const squared = dx * dx + dy * dy;
      // The two share the push as (half − lead) to (half + lead), so that who walks into another gives way. If both
      // gave way alike, a horde's rear would crush its front.
      let lead = ((hSpeeds[me] + hSpeeds[other]) * dx + (vSpeeds[me] + vSpeeds[other]) * dy) * apart;
      const half = LEAST_APPROACH * squared + Math.abs(lead);
      // One that is bound for a place has the right of way, or two bound for the same would never arrive.
      if (ranks[me] !== ranks[other]) lead = ranks[me] > ranks[other] ? half : -half;
      else if (radii[me] !== radii[other]) {
        // The smaller gives way more, by their areas, or the sum of many small ones would fling a giant.
        const myShare = (half - lead) * radii[other] * radii[other];
        const theirShare = (half + lead) * radii[me] * radii[me];
        lead = (half * (theirShare - myShare)) / (theirShare + myShare);
      }
      const unit = 0.5 / (half * squared);
      const mine = (half - lead) * unit;
      const theirs = (half + lead) * unit;
      // Each pair waits for the pushes of the one before, so as little as can be is left to do with them.
      const myX = pushXs[me];
      const myY = pushYs[me];
      const theirX = pushXs[other];
      const theirY = pushYs[other];
      // The overlap that is left, times their distance. Below zero it holds back one that others would fling far.
      const push = apart * Math.sqrt(squared) - squared - (myX - theirX) * (SEEN * dx) - (myY - theirY) * (SEEN * dy);
      pushXs[me] = myX + push * (dx * mine);
      pushYs[me] = myY + push * (dy * mine);
      pushXs[other] = theirX - push * (dx * theirs);
      pushYs[other] = theirY - push * (dy * theirs);
      contacts[other] = (contacts[other] + 1) | 0;
    }
  }

  // In one piece, as `gather` is.
  return (parts, all, { halted, stepCount }, pushes) => {
    const count = gather(parts, all, halted);
    for (const sums of [pushXs, pushYs, contacts]) sums.fill(0, 0, count);

    // An order that ran one way would press a fast horde to one side of its goal. So the lines are taken as
    // 1, 0, 3, 2…, and the odd ones backward.
    let pairs = 0;
    for (let even = 0; startOf(even) < count; even += 2) {
      const start = startOf(even);
      const end = startOf(even + 2);
      const inOdd = end - startOf(even + 1);
      for (let i = 0; i < end - start; i++) {
        const me = i < inOdd ? end - 1 - i : start + i - inOdd;
        const before = pairs;
        pairs = search(me, pairs);
        contacts[me] += pairs - before;
        if (pairs <= 2 * capacity) continue;
        pushApart(pairs, stepCount);
        pairs = 0;
      }
    }
    pushApart(pairs, stepCount);

    for (let me = 0; me < count; me++) {
      const scale = contacts[me] > 1 ? CROWDED_SCALE : 1;
      const at = rows[me] * PUSH_LENGTH;
      pushes[at + PUSH_X] = pushXs[me] * scale;
      pushes[at + PUSH_Y] = pushYs[me] * scale;
    }
  };
}
