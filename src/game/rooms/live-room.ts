import type { Fields } from '../../api/game-types.js';
import type { Room } from '../../api/room.js';
import { suggest, TickstageError } from '../../base/errors.js';
import { RoomLayer } from './layer.js';
import type { RoomPlan } from './plan.js';
import type { TileGrid } from './tile-grid.js';

/** One visit to a room or, for a persistent room, all of them. */
export class LiveRoom implements Room {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly properties: Readonly<Fields>;
  readonly layers: readonly RoomLayer[];
  readonly defaultLayer: RoomLayer;
  /** Steps that it has run, which drive its backgrounds and animated tiles. */
  ticks = 0;
  /** The indexes of placings that a patch has added since it was entered, until they are spawned. */
  newcomers: number[] = [];

  constructor(readonly plan: RoomPlan) {
    this.name = plan.name;
    this.width = plan.width;
    this.height = plan.height;
    this.properties = plan.definition.properties ?? {};
    this.layers = plan.layers.map((layer) => new RoomLayer(this, layer));
    this.defaultLayer = this.layer(plan.defaultLayer);
  }

  findLayer(name: string): RoomLayer | undefined {
    return this.layers.find((layer) => layer.name === name);
  }

  findTiles(name: string): TileGrid | undefined {
    return this.findLayer(name)?.tiles ?? undefined;
  }

  layer(name: string): RoomLayer {
    return this.findLayer(name) ?? this.refuse('layer', name, this.layers);
  }

  tiles(name: string): TileGrid {
    return (
      this.findTiles(name) ??
      this.refuse(
        'tile layer',
        name,
        this.layers.filter(({ tiles }) => tiles),
      )
    );
  }

  private refuse(sort: string, name: string, known: readonly RoomLayer[]): never {
    const hint = suggest(
      name,
      known.map((layer) => layer.name),
    );
    throw new TickstageError(`Room "${this.name}" has no ${sort} "${name}".${hint}`);
  }
}
