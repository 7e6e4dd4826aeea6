import * as Column from '../../core/columns.js';
import { ALL_OF_MOTION, FastPath, type Page, ROW_LENGTH } from '../../core/rows.js';
import { setComponents } from '../../core/velocity.js';
import { stopBeside } from '../../space/beside.js';
import { type Mask, Shape } from '../../space/shapes.js';
import { type Body, type Obstacles, SHORT_MOVE_PIXELS, type Walker, type Walls } from '../collisions/index.js';
import { PUSH_LENGTH, PUSH_X, PUSH_Y } from './pushes.js';
import type { Separation } from './separation.js';

const [LEFT, TOP, RIGHT, BOTTOM, EDGES] = [0, 1, 2, 3, 4];

/** Whether its box is its position plus the box at (0, 0), to the last bit. */
function hasSimpleBox({ currentMask: mask, angle }: Walker): boolean {
  return mask !== null && angle === 0 && !('radius' in mask && (mask.x || mask.y));
}

/** Moves that only add the velocity and a crowd's push. They are taken on the rows, without a look at the instances. */
export class SteadyMotion {
  /** These are by row, and hold while it has `FastPath.amongWalls` or `hasBody`. First, its mask around its origin. */
  private masks = new Float64Array(0);
  /** Null if each of its moves must take the general way. */
  private obstacles: (Obstacles | null)[] = [];
  private bodies: (Body | null)[] = [];
  /** Where its body is filed. Null if only the instance can tell the body's next box. */
  private levels: Body['gridLevel'][] = [];
  private slots = new Int32Array(0);
  /** The instance, if `moveBeside` can take its moves along a wall. */
  private sliders: (Walker | null)[] = [];
  private page: Page | undefined;
  private readonly body = new Shape();
  private readonly box = new Shape();

  constructor(
    private readonly walls: Walls,
    private readonly separation: Separation,
  ) {}

  /** Gives `FastPath.steadyMotion` to one that has earned it. */
  note(me: Walker, page: Page, row: number): void {
    const { watcher, kind } = me;
    const body = me.body as Body | null;
    page.known[row] =
      (page.known[row] & ~ALL_OF_MOTION) |
      FastPath.steadyMotion |
      (kind.defaults.separation ? FastPath.separates : 0) |
      (watcher ? FastPath.amongWalls : 0) |
      (body ? FastPath.hasBody : 0);
    if (!body && !watcher) return;
    if (page !== this.page) this.begin(page);
    const box = me.shapeAt(0, 0, this.box);
    this.obstacles[row] = box && watcher && this.walls.obstaclesOfPlainMoves(kind);
    this.bodies[row] = body;
    this.levels[row] = body && hasSimpleBox(me) ? body.gridLevel : null;
    this.slots[row] = body?.gridSlot ?? 0;
    if (!box) return;
    this.sliders[row] = !box.points && me.angle === 0 && this.walls.onlyStops(kind) ? me : null;
    const { masks } = this;
    masks[row * EDGES + LEFT] = box.left;
    masks[row * EDGES + TOP] = box.top;
    masks[row * EDGES + RIGHT] = box.right;
    masks[row * EDGES + BOTTOM] = box.bottom;
  }

  /** Moves those from that row on. Returns the first row that must take the general way, or else `end`. */
  moveFrom({ numbers, known }: Page, start: number, end: number): number {
    const { masks, obstacles, bodies, levels, slots, box } = this;
    const { pushes } = this.separation;
    const wallsHaveChanged = this.walls.changes.size > 0;
    for (let row = start; row < end; row++) {
      const flags = known[row];
      if ((flags & FastPath.steadyMotion) === 0) {
        if (flags & FastPath.inactive) continue;
        return row;
      }
      const at = row * ROW_LENGTH;
      const x = numbers[at + Column.x];
      const y = numbers[at + Column.y];
      let h = numbers[at + Column.hSpeed];
      let v = numbers[at + Column.vSpeed];
      if (flags & FastPath.separates) {
        h += pushes[row * PUSH_LENGTH + PUSH_X];
        v += pushes[row * PUSH_LENGTH + PUSH_Y];
      }
      if (!Number.isFinite(x + h + (y + v))) return row;
      const edges = row * EDGES;
      if (flags & FastPath.amongWalls) {
        if (wallsHaveChanged) return row;
        if (h === 0 && v === 0) continue;
        // Half of the sum and of the difference, for `Math.min` and `Math.max` would branch, and miss.
        const across = Math.abs(h);
        const down = Math.abs(v);
        box.left = x + masks[edges + LEFT] + (h - across) / 2;
        box.top = y + masks[edges + TOP] + (v - down) / 2;
        box.right = x + masks[edges + RIGHT] + (h + across) / 2;
        box.bottom = y + masks[edges + BOTTOM] + (v + down) / 2;
        const around = obstacles[row];
        if (across + down > SHORT_MOVE_PIXELS || !around) return row;
        if (!around.isClear(box)) {
          if (this.moveBeside(row, h, v, around)) continue;
          return row;
        }
      }
      numbers[at + Column.x] = x + h;
      numbers[at + Column.y] = y + v;
      if ((flags & FastPath.hasBody) === 0 || (h === 0 && v === 0)) continue;
      box.left = x + h + masks[edges + LEFT];
      box.top = y + v + masks[edges + TOP];
      box.right = x + h + masks[edges + RIGHT];
      box.bottom = y + v + masks[edges + BOTTOM];
      const level = levels[row];
      if (level) level.move(slots[row], box);
      else bodies[row]?.touch();
    }
    return end;
  }

  /** Takes the move through `box` of one that is beside a wall. Returns false, with nothing changed, for any other. */
  private moveBeside(row: number, dx: number, dy: number, around: Obstacles): boolean {
    const { masks, body } = this;
    const me = this.sliders[row];
    const block = me && around.soleBlock(this.box);
    if (!block) return false;
    const { page, at } = me;
    const { numbers } = page;
    const edges = row * EDGES;
    const x = numbers[at + Column.x];
    const y = numbers[at + Column.y];
    body.left = x + masks[edges + LEFT];
    body.top = y + masks[edges + TOP];
    body.right = x + masks[edges + RIGHT];
    body.bottom = y + masks[edges + BOTTOM];
    body.round = 'radius' in (me.currentMask as Mask);
    const stop = stopBeside(body, dx, dy, block);
    if (!stop) return false;
    const h = numbers[at + Column.hSpeed];
    const v = numbers[at + Column.vSpeed];
    if (stop !== 'x') numbers[at + Column.x] = x + dx;
    else if (h * Math.sign(dx) > 0) setComponents(me, 0, v);
    if (stop !== 'y') numbers[at + Column.y] = y + dy;
    else if (v * Math.sign(dy) > 0) setComponents(me, h, 0);
    this.bodies[row]?.touch();
    return true;
  }

  private begin(page: Page): void {
    const { length } = page.known;
    this.page = page;
    this.masks = new Float64Array(length * EDGES);
    this.obstacles = Array(length).fill(null);
    this.bodies = Array(length).fill(null);
    this.levels = Array(length).fill(null);
    this.slots = new Int32Array(length);
    this.sliders = Array(length).fill(null);
  }
}
