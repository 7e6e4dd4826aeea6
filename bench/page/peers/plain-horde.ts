// What the floor and Phaser both get for free: a flow field and a crowd's grid, written by hand for this one scene.
import { type Arena, HORDE } from '../../arena.js';

const { tile, radius } = HORDE;

/** For each cell, the next on the way to the hero. It is searched again when the hero enters another cell. */
export class PlainField {
  dx = 0;
  dy = 0;
  private readonly next: Int32Array;
  private readonly queue: Int32Array;
  private goal = -1;

  constructor(private readonly arena: Arena) {
    this.next = new Int32Array(arena.cells.length);
    this.queue = new Int32Array(arena.cells.length);
  }

  cellAt(x: number, y: number): number {
    return ((y / tile) | 0) * this.arena.columns + ((x / tile) | 0);
  }

  follow({ x, y }: { x: number; y: number }): void {
    const { next, queue } = this;
    const { cells, columns } = this.arena;
    if (this.cellAt(x, y) === this.goal) return;
    this.goal = this.cellAt(x, y);
    next.fill(-1);
    next[this.goal] = queue[0] = this.goal;
    const ways = [-1, 1, -columns, columns];
    for (let head = 0, tail = 1; head < tail; head++) {
      for (const way of ways) {
        const cell = queue[head] + way;
        if (cells[cell] || next[cell] >= 0) continue;
        next[cell] = queue[head];
        queue[tail++] = cell;
      }
    }
  }

  /** Sets `dx` and `dy` to the velocity of an enemy that is there. */
  steer(x: number, y: number): void {
    const { columns } = this.arena;
    const cell = Math.max(0, this.next[this.cellAt(x, y)]);
    const dx = ((cell % columns) + 0.5) * tile - x;
    const dy = (((cell / columns) | 0) + 0.5) * tile - y;
    const share = HORDE.speed / (Math.sqrt(dx * dx + dy * dy) || 1);
    this.dx = dx * share;
    this.dy = dy * share;
  }
}

/** Enemies by cell, in cells one diameter wide. */
export class PlainCrowd {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly pushX: Float64Array;
  readonly pushY: Float64Array;
  private readonly columns: number;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;

  constructor(arena: Arena, count: number) {
    [this.x, this.y, this.pushX, this.pushY] = Array.from({ length: 4 }, () => new Float64Array(count));
    this.columns = arena.width / (2 * radius);
    this.heads = new Int32Array((this.columns * arena.height) / (2 * radius));
    this.links = new Int32Array(count);
  }

  /** Files everybody, and works out the pushes that keep them apart. */
  separate(): void {
    const { x, y, pushX, pushY, heads, links, columns } = this;
    heads.fill(0);
    pushX.fill(0);
    pushY.fill(0);
    for (let i = 0; i < x.length; i++) {
      const cell = this.cellAt(x[i], y[i]);
      for (let near = 0; near < 9; near++) {
        for (let at = heads[cell + (((near / 3) | 0) - 1) * columns + (near % 3) - 1]; at > 0; at = links[at - 1]) {
          const dx = x[i] - x[at - 1];
          const dy = y[i] - y[at - 1];
          const square = dx * dx + dy * dy;
          if (square >= 4 * radius * radius || square === 0) continue;
          const share = radius / Math.sqrt(square) - 0.5;
          pushX[i] += dx * share;
          pushY[i] += dy * share;
          pushX[at - 1] -= dx * share;
          pushY[at - 1] -= dy * share;
        }
      }
      links[i] = heads[cell];
      heads[cell] = i + 1;
    }
  }

  /** One that is within `reach`, or −1. */
  find(atX: number, atY: number, reach: number): number {
    const { x, y, heads, links, columns } = this;
    const cell = this.cellAt(atX, atY);
    for (let near = 0; near < 9; near++) {
      for (let at = heads[cell + (((near / 3) | 0) - 1) * columns + (near % 3) - 1]; at > 0; at = links[at - 1])
        if ((x[at - 1] - atX) ** 2 + (y[at - 1] - atY) ** 2 < reach * reach) return at - 1;
    }
    return -1;
  }

  private cellAt(x: number, y: number): number {
    return ((y / (2 * radius)) | 0) * this.columns + ((x / (2 * radius)) | 0);
  }
}

/** Who dies in a step: those who were shot, and then the oldest. Each is born again in its own slot. */
export class Turnover {
  readonly health: Int8Array;
  private readonly births: Uint32Array;
  /** Slots and their births by turns, oldest first. */
  private queue: number[] = [];
  private head = 0;
  private born = 0;
  private dead: number[];

  constructor(
    count: number,
    private readonly die: (slot: number) => void,
    private readonly spawn: (slot: number) => void,
  ) {
    this.health = new Int8Array(count);
    this.births = new Uint32Array(count);
    this.dead = Array.from({ length: count }, (_, slot) => slot);
  }

  /** Returns whether it lives. */
  hit(slot: number): boolean {
    if (--this.health[slot] === 0) this.kill(slot);
    return this.health[slot] > 0;
  }

  step(): void {
    const { queue, births, health } = this;
    for (; this.dead.length < HORDE.deathsPerStep; this.head += 2) {
      const slot = queue[this.head];
      if (births[slot] === queue[this.head + 1] && health[slot] > 0) this.kill(slot);
    }
    for (const slot of this.dead) {
      health[slot] = HORDE.health;
      births[slot] = ++this.born;
      queue.push(slot, this.born);
      this.spawn(slot);
    }
    this.dead = [];
  }

  private kill(slot: number): void {
    this.health[slot] = 0;
    this.dead.push(slot);
    this.die(slot);
  }
}
