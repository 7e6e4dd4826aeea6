import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Population } from '../../actors/population.js';
import { FastPath } from '../../core/rows.js';
import type { Transform } from '../../core/transform.js';
import { Grid, type GridItem } from '../../space/grid.js';
import { type Mask, Shape } from '../../space/shapes.js';

export interface Collider extends Transform {
  /** Its own mask, or else its sprite's. */
  readonly currentMask: Mask | null;
  readonly xScale: number;
  readonly yScale: number;
  readonly angle: number;
  /** Fills `shape` with its mask as it would lie there. Null without a mask. */
  shapeAt<S extends Shape>(x: number, y: number, shape: S): S | null;
}

/** Something to collide with: an instance's mask, or with `me` null a part of a tile. */
export class Solid extends Shape {
  constructor(
    readonly me: Collider | null,
    /** That of its object or tile layer. */
    readonly name = me?.kind.name,
    readonly oneWay = me?.kind.defaults.oneWay ?? false,
  ) {
    super();
  }
}

/** An instance's mask in a grid. */
export class Body extends Solid implements GridItem {
  declare readonly me: Collider;
  gridLevel: GridItem['gridLevel'] = null;
  gridSlot = 0;
  stale = false;

  constructor(
    me: Collider,
    readonly index: ObjectIndex,
  ) {
    super(me);
  }

  /** Notes that it has changed. The grid catches up when somebody next looks. */
  touch(): void {
    if (this.stale) return;
    this.stale = true;
    this.index.stale.push(this);
  }
}

class ObjectIndex {
  readonly grid = new Grid<Body>();
  readonly stale: Body[] = [];
  idleSteps = 0;

  refresh(): void {
    for (const body of this.stale) {
      const { me } = body;
      body.stale = false;
      if (me.body !== body || !me.active || !me.shapeAt(me.x, me.y, body)) this.grid.remove(body);
      // Steady motion has noted where the body is filed.
      else if (!this.grid.put(body, body)) me.invalidate(FastPath.steadyMotion);
    }
    this.stale.length = 0;
  }
}

/** A grid that nobody has looked into for this long is dropped, and its instances move for free again. */
const MAX_IDLE_STEPS = 120;

/** One grid for each object that something collides with or searches for. */
export class Bodies {
  private indexes: (ObjectIndex | undefined)[] = [];

  constructor(private readonly population: Population<Collider>) {}

  /** The object's own instances, without its descendants', as they are now. */
  gridOf(kind: CompiledObject): Grid<Body> {
    let index = this.indexes[kind.index];
    if (!index) {
      index = new ObjectIndex();
      this.indexes[kind.index] = index;
      for (const me of this.population.of(kind.definition).items) if (me.kind === kind) this.noteActive(me);
    }
    index.idleSteps = 0;
    if (index.stale.length > 0) index.refresh();
    return index.grid;
  }

  noteActive(me: Collider): void {
    const index = this.indexes[me.kind.index];
    // One that a restore brings back may have a body in a grid that is gone.
    if ((me.body as Body | null)?.index !== index) me.body = index ? new Body(me, index) : null;
    me.invalidate(FastPath.steadyMotion);
    me.body?.touch();
  }

  dropIdle(): void {
    this.indexes.forEach((index, at) => {
      if (!index || ++index.idleSteps <= MAX_IDLE_STEPS) return;
      this.indexes[at] = undefined;
      for (const me of this.population.byId.values()) {
        if (me.kind.index !== at) continue;
        me.body = null;
        me.invalidate(FastPath.steadyMotion);
      }
    });
  }

  /** For a load, which gives every instance a fresh start. */
  forget(): void {
    this.indexes = [];
  }
}
