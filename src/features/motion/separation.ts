import type { CompiledObject } from '../../actors/compiled-object.js';
import { cos, length, sin } from '../../base/maths.js';
import * as Column from '../../core/columns.js';
import type { Core } from '../../core/core.js';
import { FastPath, ROW_LENGTH, type Rows } from '../../core/rows.js';
import type { Walker } from '../collisions/index.js';

// A member's numbers. They lie at the same place as its row does in the page, so there may be eight.
export const PUSH_X = 0;
export const PUSH_Y = 1;
/** Where its velocity alone would take it. */
const X = 2;
const Y = 3;
const H_SPEED = 4;
const V_SPEED = 5;
const RADIUS = 6;
const IS_BOUND = 7;

/** Bounds the work when thousands start on one spot. In a crowd that has spread, each overlaps only a few. */
const MAX_PER_CELL = 12;
/** Everybody gives way as if it walked this many pixels into the other, so that those at rest part too. */
const LEAST_APPROACH = 0.1;
/** Two on one spot count as this many pixels apart, in a direction that turns by the golden angle with the id. */
const HAIR = 1e-9;
const GOLDEN_ANGLE = 137.5;

function radiusOf(kind: CompiledObject): number {
  return kind.defaults.separation?.radius ?? 0;
}

/** How much one gives way, from its speed toward the other times their distance. `Math.max` would branch, and miss. */
function giving(approach: number, distance: number): number {
  return LEAST_APPROACH * distance + (approach + Math.abs(approach)) / 2;
}

/** The objects of each group, smallest first, so that a member need only look twice its own radius far. */
function groupsOf(all: readonly CompiledObject[]): CompiledObject[][] {
  const kinds = all.filter(radiusOf).sort((a, b) => radiusOf(a) - radiusOf(b));
  const groupOf = (kind: CompiledObject): unknown => kind.defaults.separation?.group;
  return [...new Set(kinds.map(groupOf))].map((group) => kinds.filter((kind) => groupOf(kind) === group));
}

/**
 * Works out the pushes that keep a crowd apart in the coming move. Motion adds them to that move, so a member meets its
 * walls once a step. It keeps nothing from step to step but its memory.
 */
export class Separation {
  numbers = new Float64Array(0);
  /** For each row, the next in its cell; after those, each cell's first. Rows count from 1. */
  private links = new Int32Array(0);

  plan(core: Core<Walker>, all: Rows<Walker>): void {
    const rows = all.page.count;
    const groups = core.once('crowds', () => groupsOf(core.runtime.kinds.all));
    if (groups.length > 0 && this.numbers.length < rows * ROW_LENGTH)
      this.numbers = new Float64Array(rows * 2 * ROW_LENGTH);
    this.numbers.fill(0, 0, rows * ROW_LENGTH);
    for (const kinds of groups) this.planGroup(core, kinds, all);
  }

  private planGroup(
    { runtime: { population }, clock }: Core<Walker>,
    kinds: readonly CompiledObject[],
    all: Rows<Walker>,
  ): void {
    const { numbers: own, known, count: rows } = all.page;
    const steady = clock.halted ? 0 : FastPath.steadyMotion;
    let count = 0;
    let radii = 0;
    for (const kind of kinds) {
      count += population.of(kind.definition).count;
      radii += population.of(kind.definition).count * radiusOf(kind);
    }
    // With cells two mean diameters wide, most members read two by two. The cells wrap around a square table.
    const cellsPerPixel = count / radii / 4;
    const bits = (34 - Math.clz32(count)) >> 1;
    const mask = (1 << bits) - 1;
    const size = rows + (1 << (2 * bits));
    if (this.links.length < size) this.links = new Int32Array(size * 2);
    const { numbers, links } = this;
    links.fill(0, rows, size);
    const cellOf = (position: number): number => Math.floor(position * cellsPerPixel) | 0;

    for (const kind of kinds) {
      const radius = radiusOf(kind);
      for (let index = 0; index < rows; index++) {
        if (all.kinds[index] !== kind || known[index] & FastPath.inactive) continue;
        const me = all.members[index];
        if (!(known[index] & steady || me.updatesThisStep)) continue;
        const isBound = !(known[index] & steady) && me.journey !== null;
        const at = index * ROW_LENGTH;
        const h = own[at + Column.hSpeed];
        const v = own[at + Column.vSpeed];
        const x = own[at + Column.x] + h;
        const y = own[at + Column.y] + v;
        const left = cellOf(x - 2 * radius);
        const top = cellOf(y - 2 * radius);
        const right = Math.min(cellOf(x + 2 * radius), left + mask);
        const bottom = Math.min(cellOf(y + 2 * radius), top + mask);
        let pushX = 0;
        let pushY = 0;
        for (let row = top; row <= bottom; row++) {
          for (let column = left; column <= right; column++) {
            let next = links[rows + (((row & mask) << bits) | (column & mask))];
            for (let met = 0; next > 0 && met < MAX_PER_CELL; next = links[next - 1]) {
              const other = (next - 1) * ROW_LENGTH;
              let dx = x - numbers[other + X] - numbers[other + PUSH_X] + pushX;
              let dy = y - numbers[other + Y] - numbers[other + PUSH_Y] + pushY;
              const apart = radius + numbers[other + RADIUS];
              if (!(dx * dx + dy * dy < apart * apart)) continue;
              met++;
              if (dx * dx + dy * dy === 0) {
                dx = cos(me.id * GOLDEN_ANGLE) * HAIR;
                dy = sin(me.id * GOLDEN_ANGLE) * HAIR;
              }
              const distance = length(dx, dy);
              // Who walks into another gives way. If both gave way alike, a horde's rear would crush its front.
              const mine = giving(-h * dx - v * dy, distance);
              const theirs = giving(numbers[other + H_SPEED] * dx + numbers[other + V_SPEED] * dy, distance);
              // One that is bound for a place has the right of way, or two bound for the same would never arrive.
              const share = numbers[other + IS_BOUND] || (isBound ? 0 : mine / (mine + theirs));
              dx *= apart / distance - 1;
              dy *= apart / distance - 1;
              pushX += dx * share;
              pushY += dy * share;
              numbers[other + PUSH_X] -= dx * (1 - share);
              numbers[other + PUSH_Y] -= dy * (1 - share);
            }
          }
        }
        numbers[at + PUSH_X] = pushX;
        numbers[at + PUSH_Y] = pushY;
        numbers[at + X] = x;
        numbers[at + Y] = y;
        numbers[at + H_SPEED] = h;
        numbers[at + V_SPEED] = v;
        numbers[at + RADIUS] = radius;
        numbers[at + IS_BOUND] = isBound ? 1 : 0;
        const cell = rows + (((cellOf(y) & mask) << bits) | (cellOf(x) & mask));
        links[index] = links[cell];
        links[cell] = index + 1;
      }
    }
  }
}
