import type { CompiledObject } from '../../actors/compiled-object.js';
import { Definition } from '../../actors/definition.js';
import type { Target } from '../../api/instance.js';
import type { ObjectDefinition } from '../../api/object.js';
import { finite } from '../../base/checks.js';
import { getOrMake } from '../../base/collections.js';
import { suggest, TickstageError } from '../../base/errors.js';
import { length } from '../../base/maths.js';
import type { Core } from '../../core/core.js';
import { Transform } from '../../core/transform.js';
import { type Box, contains, lineEntry, overlaps, Shape } from '../../space/shapes.js';
import type { Rooms } from '../rooms/index.js';
import { TileGrid } from '../rooms/index.js';
import type { Bodies, Collider } from './bodies.js';
import { type Body, Solid } from './bodies.js';
import { instancesOf, takeInstances } from './found.js';

/** A long, slanted ray is searched in pieces, because the box around all of it holds far more than it meets. */
const RAY_PIECE_PIXELS = 64;
const MAX_RAY_PIECES = 256;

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
    private readonly rooms: Rooms,
    private readonly bodies: Bodies,
  ) {}

  /** Everything of the target that touches a box, in no defined order. Without a target, every instance. */
  near(box: Box, target: Target | undefined, found: Solid[] = []): Solid[] {
    const tiles = typeof target === 'string' ? this.rooms.current.findTiles(target) : target;
    if (tiles instanceof TileGrid) {
      tiles.forEachBox(box, (left, top, right, bottom) => found.push(new Solid(null).set(left, top, right, bottom)));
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
    const hits = crossed(this.near(boxAround(x1, y1, x2, y2), target), x1, y1, x2 - x1, y2 - y1);
    return [...new Set(hits.flatMap(({ me }) => me ?? []))];
  }

  ray(
    x: number,
    y: number,
    x2: number,
    y2: number,
    target: Target,
  ): { x: number; y: number; other?: Collider } | undefined {
    const [dx, dy] = [x2 - x, y2 - y];
    const pieces = Math.min(MAX_RAY_PIECES, Math.ceil(length(dx, dy) / RAY_PIECE_PIXELS) || 1);
    for (let piece = 0; piece < pieces; piece++) {
      const [from, to] = [piece / pieces, (piece + 1) / pieces];
      const box = boxAround(x + dx * from, y + dy * from, x + dx * to, y + dy * to);
      const [hit] = crossed(this.near(box, target ?? null), x, y, dx, dy);
      if (hit && hit.entry <= to) return { x: x + dx * hit.entry, y: y + dy * hit.entry, other: hit.me ?? undefined };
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

/** The solids that a line enters, nearest first. */
function crossed(
  solids: Solid[],
  x: number,
  y: number,
  dx: number,
  dy: number,
): { me: Collider | null; entry: number }[] {
  return solids
    .map((solid) => ({ me: solid.me, entry: lineEntry(solid, x, y, dx, dy) }))
    .filter(({ entry }) => entry <= 1)
    .sort((a, b) => a.entry - b.entry || (a.me?.id ?? 0) - (b.me?.id ?? 0));
}
