import { cos, length, sin } from '../../base/maths.js';
import { Shape } from '../../space/shapes.js';
import type { Queries } from '../collisions/index.js';
import type { Mover } from '../motion/index.js';

// A member's numbers, which lie in one array.
const X = 0;
const Y = 1;
const MOVED_X = 2;
const MOVED_Y = 3;
const RADIUS = 4;
const MEMBER_SIZE = 5;

/** Bounds the work when thousands start on one spot. A crowd that has spread has two or three to a cell. */
const MAX_PER_CELL = 12;
/** Everybody gives way as if it had walked this many pixels into the other, so that those at rest part too. */
const LEAST_APPROACH = 0.1;
/** Turning by this many degrees for each id spreads directions evenly. */
const GOLDEN_ANGLE = 137.5;

export interface Member extends Mover {
  moveAndCollide(dx: number, dy: number, target: readonly string[]): unknown;
}

export function radiusOf(me: Member): number {
  return me.kind.defaults.separation?.radius ?? 0;
}

/** Pushes overlapping members apart. It keeps nothing from one call to the next but its memory. */
export class Crowd {
  private numbers = new Float64Array(0);
  /** For each member, the next in its cell; after those, each cell's first. Members count from 1. */
  private links = new Int32Array(0);
  private readonly box = new Shape();

  constructor(private readonly queries: Queries) {}

  /** The members come smallest first, so that each need only look twice its own radius far. */
  separate(members: readonly Member[]): void {
    const count = members.length;
    const bits = (35 - Math.clz32(count)) >> 1;
    const mask = (1 << bits) - 1;
    const size = count + (1 << (2 * bits));
    if (this.links.length < size) {
      this.links = new Int32Array(size * 2);
      this.numbers = new Float64Array(size * MEMBER_SIZE * 2);
    }
    const { numbers, links } = this;
    const cellsPerPixel = 0.5 / radiusOf(members[count >> 1]);
    links.fill(0, count, size);

    for (let i = 0; i < count; i++) {
      const me = members[i];
      const radius = radiusOf(me);
      const at = i * MEMBER_SIZE;
      let { x, y } = me;
      const movedX = x - me.xPrevious;
      const movedY = y - me.yPrevious;
      const reach = 2 * radius * cellsPerPixel;
      const column = Math.floor(x * cellsPerPixel) & mask;
      const row = Math.floor(y * cellsPerPixel) & mask;
      // The cells wrap around the table, and none may be read twice.
      const span = Math.min(Math.ceil(reach - 1e-9), mask);
      const side = Math.min(2 * span, mask);
      for (let down = row - span; down <= row - span + side; down++) {
        for (let across = column - span; across <= column - span + side; across++) {
          let next = links[count + (((down & mask) << bits) | (across & mask))];
          for (let met = 0; next > 0 && met < MAX_PER_CELL; next = links[next - 1]) {
            const other = (next - 1) * MEMBER_SIZE;
            let dx = x - numbers[other + X];
            let dy = y - numbers[other + Y];
            const apart = radius + numbers[other + RADIUS];
            if (dx * dx + dy * dy >= apart * apart) continue;
            met++;
            const distance = length(dx, dy);
            dx = distance ? dx / distance : cos(me.id * GOLDEN_ANGLE);
            dy = distance ? dy / distance : sin(me.id * GOLDEN_ANGLE);
            // Who walks into another gives way. If both gave way alike, a horde's rear would crush its front.
            const mine = LEAST_APPROACH + Math.max(0, -movedX * dx - movedY * dy);
            const theirs = LEAST_APPROACH + Math.max(0, numbers[other + MOVED_X] * dx + numbers[other + MOVED_Y] * dy);
            // One that is bound for a place has the right of way, or two bound for the same would never arrive.
            const share = members[next - 1].journey ? 1 : me.journey ? 0 : mine / (mine + theirs);
            dx *= apart - distance;
            dy *= apart - distance;
            x += dx * share;
            y += dy * share;
            numbers[other + X] -= dx * (1 - share);
            numbers[other + Y] -= dy * (1 - share);
          }
        }
      }
      numbers[at + X] = x;
      numbers[at + Y] = y;
      numbers[at + MOVED_X] = movedX;
      numbers[at + MOVED_Y] = movedY;
      numbers[at + RADIUS] = radius;
      const cell = count + ((row << bits) | column);
      links[i] = links[cell];
      links[cell] = i + 1;
    }

    for (let i = 0; i < count; i++) this.push(members[i], numbers[i * MEMBER_SIZE + X], numbers[i * MEMBER_SIZE + Y]);
  }

  private push(me: Member, x: number, y: number): void {
    const dx = x - me.x;
    const dy = y - me.y;
    const reach = Math.abs(dx) + Math.abs(dy);
    if (reach === 0) return;
    const { blockedBy } = me.kind.defaults;
    const box = blockedBy && me.shapeAt(x, y, this.box);
    box?.set(box.left - reach, box.top - reach, box.right + reach, box.bottom + reach);
    // Most of a horde is near no wall, and looking costs far less than sliding.
    if (box && this.queries.near(box, blockedBy).length > 0) me.moveAndCollide(dx, dy, blockedBy);
    else {
      me.x = x;
      me.y = y;
    }
  }
}
