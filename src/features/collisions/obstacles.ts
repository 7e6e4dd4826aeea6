import type { CompiledObject } from '../../actors/compiled-object.js';
import type { Block } from '../../space/beside.js';
import type { Box } from '../../space/shapes.js';
import type { LiveRoom, TileGrid } from '../rooms/index.js';
import type { Bodies, Body, Collider } from './bodies.js';
import type { Queries } from './queries.js';

/** The box around a longer move holds far more than the move meets. */
export const SHORT_MOVE_PIXELS = 64;

/** The names of one object's `blockedBy`, looked up for the current room. */
export class Obstacles {
  private room: LiveRoom | undefined;
  private layers: readonly TileGrid[] = [];
  private kinds: readonly CompiledObject[] = [];
  private readonly found: Body[] = [];
  private readonly block: Block = { left: 0, top: 0, right: 0, bottom: 0, tileWidth: 0, tileHeight: 0 };

  constructor(
    private readonly names: readonly string[],
    private readonly queries: Queries,
    private readonly bodies: Bodies,
  ) {}

  /** Whether nothing but `me` touches the box. */
  isClear(box: Box, me?: Collider): boolean {
    if (this.room !== this.queries.rooms.current) this.lookUp(this.queries.rooms.current);
    const { layers } = this;
    for (let i = 0; i < layers.length; i++) if (!layers[i].isClear(box)) return false;
    return this.kinds.length === 0 || !this.hasBodies(box, me);
  }

  /** For a box that is not clear: the block of whole tiles that is all that touches it. Good until the next call. */
  soleBlock(box: Box): Block | undefined {
    const { layers, block } = this;
    let count = 0;
    for (let i = 0; i < layers.length; i++) {
      if (layers[i].findBlock(box, block)) count++;
      else if (!layers[i].isClear(box)) return undefined;
    }
    return count === 1 && !this.hasBodies(box) ? block : undefined;
  }

  private hasBodies(box: Box, me?: Collider): boolean {
    const { kinds, found } = this;
    for (let i = 0; i < kinds.length; i++) this.bodies.gridOf(kinds[i]).query(box, found, me?.body);
    const hasAny = found.length > 0;
    while (found.pop());
    return hasAny;
  }

  private lookUp(room: LiveRoom): void {
    this.layers = this.names.flatMap((name) => room.findTiles(name) ?? []);
    this.kinds = this.names.flatMap((name) => (room.findTiles(name) ? [] : this.queries.family(name)));
    this.room = room;
  }
}
