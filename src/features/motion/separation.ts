import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Core } from '../../core/core.js';
import type { Rows } from '../../core/rows.js';
import type { Walker } from '../collisions/index.js';
import { createSolver, PUSH_LENGTH, type Solver } from './pushes.js';

interface Separator {
  readonly kind: CompiledObject;
  readonly radius: number;
  /** Picks the object without its children, which may have a radius or a group of their own. */
  readonly isOwn: (kind: CompiledObject) => boolean;
}

/**
 * In rows. Only the first solver that is made has code compiled for it alone, so it gets room to spare. With a power of
 * two, its arrays would compete for the same places in the processor's cache.
 */
const LEAST_CAPACITY = 12_000;

/** All games share it, for it keeps nothing from one call to the next and runs none of their code. */
let shared: { readonly capacity: number; readonly solve: Solver } | undefined;

function solverFor(rows: number): Solver {
  if (!shared || shared.capacity < rows) {
    const capacity = Math.max(LEAST_CAPACITY, 2 * rows);
    shared = { capacity, solve: createSolver(capacity) };
  }
  return shared.solve;
}

/** The objects of each group, in the order of their right of way. */
function groupsOf(all: readonly CompiledObject[]): Separator[][] {
  const separators = all
    .map((kind): Separator => ({ kind, radius: kind.defaults.separation?.radius ?? 0, isOwn: (each) => each === kind }))
    .filter(({ radius }) => radius > 0)
    .sort((a, b) => a.radius - b.radius);
  const groupOf = ({ kind }: Separator): unknown => kind.defaults.separation?.group;
  return [...new Set(separators.map(groupOf))].map((group) => separators.filter((each) => groupOf(each) === group));
}

/**
 * Works out the pushes that keep a crowd apart in the coming move. Motion adds them to that move, so a member meets its
 * walls once a step. It keeps nothing from step to step but its memory.
 */
export class Separation {
  /** By row. */
  pushes = new Float64Array(0);

  plan(core: Core<Walker>, all: Rows<Walker>): void {
    const groups = core.once('crowds', () => groupsOf(core.runtime.kinds.all));
    if (groups.length === 0) return;
    const rows = all.page.count;
    if (this.pushes.length < rows * PUSH_LENGTH) this.pushes = new Float64Array(2 * rows * PUSH_LENGTH);
    this.pushes.fill(0, 0, rows * PUSH_LENGTH);
    for (const group of groups) {
      const parts = group
        .map(({ kind, radius, isOwn }) => ({ kind, radius, count: core.roster(isOwn).count }))
        .filter(({ count }) => count > 0);
      if (parts.length > 0) solverFor(rows)(parts, all, core.clock, this.pushes);
    }
  }
}
