import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Core } from '../../core/core.js';
import { setComponents } from '../../core/velocity.js';
import { separation, TOUCH } from '../../space/convex.js';
import { type Mask, overlaps, type Point, Shape } from '../../space/shapes.js';
import { hitOf, PROBE_PIXELS } from '../../space/sweep.js';
import { type Bodies, type Body, type Collider, Solid } from './bodies.js';
import { Obstacles, SHORT_MOVE_PIXELS } from './obstacles.js';
import { exitOf, moveOut, push, shapeOf, tidyContact } from './push.js';
import { byAge, type Queries } from './queries.js';
import { dot, downOf, isFloor, Slide, type Walker } from './slide.js';
import { type Before, WaitingChanges } from './waiting-changes.js';

type Touch = Readonly<Point> & { readonly wall: Solid };

interface Role {
  /** The objects that it is a wall for. */
  readonly blocks: readonly CompiledObject[];
  readonly hearsBlocked: boolean;
  /** It blocks its own kind, and all that it blocks block it. So its own moves can push nobody. */
  readonly isCrowd: boolean;
}

/** A wall that is put this much farther than its speed takes it has been placed anew, as when it wraps around a room. */
const MAX_GLIDE_PIXELS = 128;

/** In a packed crowd one push reaches a body by countless ways. After this many, the others may overlap it. */
const MAX_TURNS = 4;

export function contactOf(me: Walker, touch: Touch): object {
  const { wall, x, y } = touch;
  return {
    other: wall.me ?? undefined,
    name: wall.name,
    normal: { x: x + 0, y: y + 0 },
    isFloor: isFloor(touch, downOf(me)),
  };
}

/**
 * Keeps bodies that have `blockedBy` out of their walls. Whatever moves a wall or changes a mask is noted first, and
 * `settle` then carries, pushes and moves out. So a handler can try a mask on and take it off again.
 */
export class Walls {
  changes = new Map<Walker, Before>();
  readonly waiting = new WaitingChanges();
  /** The rule of older saves and recordings, which they need in order to go on as they did. */
  tweensIgnoreWalls = false;
  /** What has carried each rider in this step. On a platform of several parts, only one carries it sideways. */
  readonly carriers = new Map<Walker, Walker>();
  /** By the `index` of an object. */
  private readonly roles: readonly Role[];
  private readonly obstacles: Obstacles[] = [];
  private readonly probe = new Shape();

  constructor(
    private readonly core: Core<Walker>,
    private readonly queries: Queries,
    private readonly bodies: Bodies,
  ) {
    const { all } = core.runtime.kinds;
    const blocked = all.filter(({ defaults }) => defaults.blockedBy);
    const stops = (wall: CompiledObject, { defaults }: CompiledObject): boolean =>
      [...wall.lineage].some(({ name }) => defaults.blockedBy?.includes(name));
    this.roles = core.once('walls', () =>
      all.map((kind) => {
        const blocks = blocked.filter((body) => stops(kind, body));
        const isCrowd = blocks.includes(kind) && blocks.every((body) => stops(body, kind));
        return { blocks, isCrowd, hearsBlocked: [...kind.mentions].some((name) => name.startsWith('blockedBy.')) };
      }),
    );
  }

  watches(kind: CompiledObject): boolean {
    return !!kind.defaults.blockedBy || this.roles[kind.index].blocks.length > 0;
  }

  /** What blocks an object, if a move that meets none of it is only a move: it pushes nobody, and keeps to no ground. */
  obstaclesOfPlainMoves(kind: CompiledObject): Obstacles | null {
    const { blockedBy, maxSlope } = kind.defaults;
    const isPlain = blockedBy && maxSlope === undefined && this.roles[kind.index].blocks.length === 0;
    return isPlain ? this.obstaclesOf(kind) : null;
  }

  /** Whether meeting a wall only stops it: it is not nudged, and hears nothing of it. */
  onlyStops({ index, defaults }: CompiledObject): boolean {
    return !defaults.cornerNudge && !this.roles[index].hearsBlocked;
  }

  note(me: Walker, moves?: boolean): void {
    if ((moves && !this.roles[me.kind.index]?.blocks.length) || this.changes.has(me)) return;
    // A load builds its instances beside the running world.
    if (!this.core.clock.drawing && this.core.runtime.population.byId.get(me.id) === me)
      this.changes.set(me, [false, me.currentMask, me.x, me.y, me.xScale, me.yScale, me.angle]);
  }

  noteJump(me: Walker): void {
    const before = this.changes.get(me);
    if (before) before[0] = true;
  }

  /** Notes the masks that these instances had before a patch. */
  notePatched(masks: ReadonlyMap<Walker, Mask>): void {
    if (masks.size === 0) return;
    const inactive = [...this.core.runtime.population.byId.values()].filter((me) => !me.active);
    for (const [me, mask] of masks) {
      const before: Before = [false, mask, me.x, me.y, me.xScale, me.yScale, me.angle];
      if (!this.changes.has(me)) this.changes.set(me, before);
      const { blocks } = this.roles[me.kind.index];
      if (blocks.length === 0) continue;
      const bodies = inactive.filter(({ kind }) => blocks.includes(kind));
      this.waiting.addBodiesIn(me, [...before], bodies);
    }
  }

  noteTweenedTurn(me: Walker): void {
    if (!this.tweensIgnoreWalls) return;
    const before = this.changes.get(me);
    if (before?.[1] && 'width' in before[1] && me.kind.defaults.blockedBy) before[6] = me.angle;
  }

  /** Built-in motion among walls. Returns whether the whole way was free. */
  move(me: Walker, dx: number, dy: number, walls: readonly string[]): boolean {
    this.settle();
    const role = this.roles[me.kind.index];
    const down = downOf(me);
    // Seen from above, nobody rides on a member of a crowd either, so its move needs no note.
    if (role.isCrowd && !down) me.watcher = null;
    let slide: Slide | undefined;
    try {
      if (!down && this.isOpen(me, dx, dy)) {
        me.x += dx;
        me.y += dy;
        return true;
      }
      // Gravity waits during a journey.
      slide = new Slide(this.queries, me, walls, me.journey ? undefined : down).walk(dx, dy);
    } finally {
      me.watcher = this;
    }
    const { hits, stops } = slide;
    if (hits.length === 0) return true;
    const { hSpeed: h, vSpeed: v } = me;
    let [keptH, keptV] = [h, v];
    for (const stop of stops) {
      const into = Math.min(0, dot(stop, keptH, keptV));
      [keptH, keptV] = [keptH - stop.x * into, keptV - stop.y * into];
    }
    setComponents(me, keptH, keptV);
    if (!role.hearsBlocked) return false;
    this.settle();
    for (const hit of hits) {
      const isSame = ({ wall, x, y }: Touch): boolean =>
        wall.me === hit.wall.me && wall.name === hit.wall.name && dot(hit, x, y) > 0.9;
      if (hits.find(isSame) === hit) this.tell(me, 'blockedBy', hit, h, v);
    }
    return false;
  }

  settle(): void {
    if (this.changes.size === 0) return;
    const crushes = new Map<Walker, Touch>();
    for (const me of this.changes.keys()) this.settleOne(me, crushes);
    // Handlers run last. What they change waits for the next time, so that this ends.
    for (const [me, touch] of crushes) this.tell(me, 'crushedBy', touch);
  }

  private obstaclesOf({ index, defaults }: CompiledObject): Obstacles {
    this.obstacles[index] ??= new Obstacles(defaults.blockedBy ?? [], this.queries, this.bodies);
    return this.obstacles[index];
  }

  /** Whether nothing at all lies near a move. Most moves are such, and need no slide. */
  private isOpen(me: Walker, dx: number, dy: number): boolean {
    const box = me.shapeAt(0, 0, this.probe);
    if (!box) return false;
    const { x, y } = me;
    box.set(
      x + box.left + Math.min(dx, 0),
      y + box.top + Math.min(dy, 0),
      x + box.right + Math.max(dx, 0),
      y + box.bottom + Math.max(dy, 0),
    );
    return Math.abs(dx) + Math.abs(dy) <= SHORT_MOVE_PIXELS && this.obstaclesOf(me.kind).isClear(box, me);
  }

  private tell(me: Walker, prefix: string, touch: Touch, hSpeed = me.hSpeed, vSpeed = me.vSpeed): void {
    const type = `${prefix}.${touch.wall.name}`;
    if (me.table.route(type, false))
      this.core.runtime.dispatcher.deliver(me, { type, ...contactOf(me, touch), hSpeed, vSpeed });
  }

  /** `turns` counts how often each body has passed this push on. The wall that starts it has none yet. */
  private settleOne(me: Walker, crushes: Map<Walker, Touch>, turns?: Map<Collider, number>): void {
    const before = this.changes.get(me);
    if (!before) return;
    const [jumped, mask, x, y, ...pose] = before;
    const { currentMask } = me;
    const isReshaped = mask !== currentMask || pose[0] !== me.xScale || pose[1] !== me.yScale || pose[2] !== me.angle;
    const counts = me.active && mask && currentMask;
    if (isReshaped && !jumped && !me.active) this.waiting.add(me, before);
    if (counts && isReshaped && !jumped && me.kind.defaults.blockedBy) {
      const stuck = moveOut(this.queries, me, new Shape().place(mask, me.x, me.y, ...pose));
      if (stuck) crushes.set(me, stuck);
    }
    this.changes.delete(me);
    const { blocks } = this.roles[me.kind.index];
    let [dx, dy] = [me.x - x, me.y - y];
    if (!counts || blocks.length === 0 || (!isReshaped && dx === 0 && dy === 0)) return;

    const old = new Solid(me).place(mask, x, y, ...pose);
    const now = me.shapeAt(me.x, me.y, new Solid(me)) as Solid;
    const { hSpeed: h, vSpeed: v } = me;
    const glides = !jumped && Math.abs(dx - h) + Math.abs(dy - v) <= MAX_GLIDE_PIXELS + Math.abs(h) + Math.abs(v);
    if (!glides) [dx, dy] = [0, 0];
    const from = glides ? old : now;
    const around = new Shape().set(
      Math.min(from.left, now.left) - 1,
      Math.min(from.top, now.top) - 1,
      Math.max(from.right, now.right) + 1,
      Math.max(from.bottom, now.bottom) + 1,
    );
    const found: Body[] = [];
    for (const kind of blocks) this.bodies.gridOf(kind).query(around, found);
    const taken = turns ?? new Map<Collider, number>();
    const own = taken.get(me) ?? 0;
    // Those that it pushes do not push it back.
    taken.set(me, MAX_TURNS);
    const [first] = taken.keys();
    for (const body of found.sort(byAge)) {
      const other = body.me as Walker;
      if (other === me || (turns && (taken.get(other) ?? 0) >= MAX_TURNS)) continue;
      const isMutual = this.roles[other.kind.index].blocks.includes(me.kind);
      const stuck = this.displace(other, old, now, dx, dy, isMutual && !turns, first);
      if (stuck && !now.oneWay) {
        crushes.set(other, stuck);
        if (isMutual) crushes.set(me, { wall: body, x: -stuck.x, y: -stuck.y });
      }
      this.settleOne(other, crushes, taken);
    }
    taken.set(me, own + 1);
  }

  /** Carries and pushes a body with a wall that has glided by (dx, dy). Returns the contact if it cannot give way. */
  private displace(
    me: Walker,
    old: Solid,
    now: Solid,
    dx: number,
    dy: number,
    /** The wall is blocked by this body, and so has found a way around it unless they overlap. */
    wentAround: boolean,
    /** The wall that started the push. */
    first: Collider,
  ): Touch | undefined {
    const { queries, carriers } = this;
    const wall = now.me as Walker;
    const start = shapeOf(me);
    const { x, y } = me;
    const down = downOf(me);
    const floor = down && hitOf(start, down.x * PROBE_PIXELS, down.y * PROBE_PIXELS, old);
    if (down && floor && isFloor(floor, down) && dot(down, me.hSpeed, me.vSpeed) >= 0) {
      if (!carriers.has(me) && dot(down, dy, dx) !== 0) carriers.set(me, wall);
      const isFirst = carriers.get(me) === wall;
      const slide = new Slide(queries, me, me.kind.defaults.blockedBy ?? [], down, (other) => other === wall);
      slide.move(isFirst || down.x ? dx : 0, isFirst || down.y ? dy : 0);
      tidyContact(me, { ...floor, wall: now });
    }
    const wasInside = overlaps(start, old);
    // In a crowd that overlaps already, passing the push on would send it backwards too.
    if (wasInside && wall !== first) return undefined;
    if ((wasInside || wentAround) && !overlaps(shapeOf(me), now)) return undefined;
    const { blocks } = this.roles[me.kind.index];
    // Bodies that it is a wall for are pushed in their turn.
    const passes = (other: Collider): boolean => other === wall || (blocks.includes(other.kind) && other !== first);
    const before = separation(start, old);
    return push(queries, me, passes, () => {
      // As the wall sees it, the body has moved the other way.
      const [byX, byY] = [me.x - x - dx, me.y - y - dy];
      const hit = hitOf(start, byX, byY, old);
      const gap = hit ? dot(hit, byX, byY) * (1 - hit.time) : 0;
      if (hit && gap < -TOUCH / 2) return { ...hit, wall: now, gap };
      const body = shapeOf(me);
      if (wasInside || !overlaps(body, now) || (now.oneWay && !floor)) return undefined;
      return exitOf(body, now, dx || dy || overlaps(old, now) ? before : separation(body, now));
    });
  }
}
