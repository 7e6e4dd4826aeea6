import type { CompiledObject } from '../../actors/compiled-object.js';
import { Definition } from '../../actors/definition.js';
import type { Target } from '../../api/instance.js';
import type { ObjectDefinition } from '../../api/object.js';
import { finite } from '../../base/checks.js';
import { getOrMake } from '../../base/collections.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { Core } from '../../core/core.js';
import { Transform } from '../../core/transform.js';
import { TOUCH } from '../../space/convex.js';
import { crossings } from '../../space/ray.js';
import { type Box, contains, overlaps, Shape } from '../../space/shapes.js';
import type { Rooms } from '../rooms/index.js';
import { TileGrid } from '../rooms/index.js';
import type { Bodies, Collider } from './bodies.js';
import { type Body, Solid } from './bodies.js';
import { instancesOf, takeInstances } from './found.js';

/** A long, slanted move is searched in pieces, because the box around all of it holds far more than it meets. */
const PIECE_PIXELS = 64;
/** A piece any shorter than this part of the way so far could be lost in rounding. */
const LEAST_PIECE = 1e-9;

function boxAround(x1: number, y1: number, x2: number, y2: number, shape = new Shape()): Shape {
  finite(x1 + y1 + x2 + y2, 'Every number of a collision query');
  return shape.set(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
}

/** Finds what is where. Results never depend on how the grids happen to be arranged. */
export class Queries {
  private readonly families = new Map<ObjectDefinition | string, readonly CompiledObject[]>();
  private readonly probe = new Shape();
  private readonly candidates: Solid[] = [];

  constructor(
    private readonly core: Core<Collider>,
    readonly rooms: Rooms,
    private readonly bodies: Bodies,
  ) {}

  /** Everything of the target that touches a box, in no defined order. Without a target, every instance. */
  near(box: Box, target: Target | undefined, found: Solid[] = []): Solid[] {
    const tiles = typeof target === 'string' ? this.rooms.current.findTiles(target) : target;
    if (tiles instanceof TileGrid) {
      tiles.forEachBox(box, (left, top, right, bottom, oneWay, shape) =>
        found.push(new Solid(null, tiles.name, oneWay).set(left, top, right, bottom, shape?.round, shape?.points)),
      );
    } else if (Array.isArray(target)) {
      for (const each of target) this.near(box, each ?? null, found);
    } else if (target instanceof Transform) {
      const other = target as unknown as Collider;
      const solid = other.active && other.shapeAt(other.x, other.y, new Solid(other));
      if (solid) found.push(solid);
    } else {
      const kinds = target === undefined ? this.core.runtime.kinds.all : this.family(target as ObjectDefinition);
      for (const kind of kinds) this.bodies.gridOf(kind).query(box, found as Body[]);
    }
    return found;
  }

  meeting(me: Collider, x: number, y: number, target: Target): Solid[] {
    finite(x + y, 'The place of a collision query');
    const shape = me.shapeAt(x, y, this.probe);
    return shape ? this.near(shape, target ?? null).filter((solid) => solid.me !== me && overlaps(shape, solid)) : [];
  }

  place(me: Collider, x: number, y: number, target: Target): Collider | undefined {
    return instancesOf(this.meeting(me, x, y, target))[0];
  }

  point(x: number, y: number, target: Target | undefined): Collider[] {
    return instancesOf(this.near(boxAround(x, y, x, y), target).filter((solid) => contains(solid, x, y)));
  }

  /** Writes the instances in a box or circle to the start of `into`, and returns how many. It allocates nothing. */
  area(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    round: boolean,
    target: Target | undefined,
    into: Collider[],
  ): number {
    const shape = boxAround(x1, y1, x2, y2, this.probe);
    shape.round = round;
    // A query that was refused halfway has left some.
    while (this.candidates.pop());
    return takeInstances(this.near(shape, target, this.candidates), into, shape);
  }

  line(x1: number, y1: number, x2: number, y2: number, target: Target | undefined): Collider[] {
    const solids = this.near(boxAround(x1, y1, x2, y2), target).sort(byAge);
    return [...new Set(crossings(solids, x1, y1, x2 - x1, y2 - y1).flatMap(({ wall }) => wall.me ?? []))];
  }

  ray(
    x: number,
    y: number,
    x2: number,
    y2: number,
    target: Target,
  ): { x: number; y: number; other?: Collider } | undefined {
    const [dx, dy] = [x2 - x, y2 - y];
    finite(dx + dy, 'Every number of a collision query');
    const start = boxAround(x - TOUCH, y - TOUCH, x + TOUCH, y + TOUCH);
    const hit = this.along(start, dx, dy, target, (solids) => crossings(solids, x, y, dx, dy)[0]);
    return hit && { x: x + dx * hit.time, y: y + dy * hit.time, other: hit.wall.me ?? undefined };
  }

  /** The first thing that a box meets on a move. `pick` chooses it among those near a piece of the way, oldest first. */
  along<Met extends { readonly time: number }>(
    box: Box,
    dx: number,
    dy: number,
    target: Target,
    pick: (solids: Solid[]) => Met | undefined,
  ): Met | undefined {
    const distance = Math.max(Math.abs(dx), Math.abs(dy));
    const swept = new Shape();
    for (let from = 0, to = 1; from < 1; from = to) {
      if (distance > PIECE_PIXELS) {
        // Far from all tiles the pieces double, so that a move of any length soon ends.
        const away = Math.max(Math.abs(box.left + dx * from), Math.abs(box.top + dy * from));
        const clear = this.rooms.current.layers.reduce(
          (least, { tiles }) => (tiles ? Math.min(least, away - tiles.reach) : least),
          from * distance,
        );
        to = Math.min(1, from + Math.max(Math.max(clear, PIECE_PIXELS) / distance, from * LEAST_PIECE));
      }
      swept.set(
        box.left + dx * (dx < 0 ? to : from),
        box.top + dy * (dy < 0 ? to : from),
        box.right + dx * (dx < 0 ? from : to),
        box.bottom + dy * (dy < 0 ? from : to),
      );
      const near = this.near(swept, target ?? null);
      // Sorting is slow to start, and tiles come in a fixed order already.
      const met = pick(near.some(({ me }) => me) ? near.sort(byAge) : near);
      if (met && met.time <= to) return met;
    }
    return undefined;
  }

  nearest(x: number, y: number, object: ObjectDefinition, except?: Collider): Collider | undefined {
    let nearest: Collider | undefined;
    let least = Infinity;
    for (const other of this.core.runtime.population.of(object).items) {
      const squared = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
      if (!(squared < least) || !other.active || other === except) continue;
      nearest = other;
      least = squared;
    }
    return nearest;
  }

  /** An object with its descendants. The name of a tile layer that only other rooms have stands for nothing. */
  family(target: ObjectDefinition | string, user = 'A collision query'): readonly CompiledObject[] {
    return this.families.get(target) ?? getOrMake(this.families, target, () => this.resolve(target, user));
  }

  private resolve(target: ObjectDefinition | string, user: string): readonly CompiledObject[] {
    const { kinds } = this.core.runtime;
    if (target instanceof Definition || kinds.objects.includes(target as string)) {
      return kinds.descendants(kinds.definition(target));
    }
    const layers = this.rooms.tileLayerNames();
    if (layers.includes(target as string)) return [];
    const hint = suggest(target, [...kinds.objects, ...layers]);
    throw new TickstageError(`${user} names "${String(target)}", which is no object, instance or tile layer.${hint}`);
  }
}

/** Tiles come first. */
export function byAge(a: Solid, b: Solid): number {
  return (a.me?.id ?? 0) - (b.me?.id ?? 0);
}
