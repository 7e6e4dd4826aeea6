import type { Fields } from '../../api/game-types.js';
import type { Layer, LayerDefinition, Room } from '../../api/room.js';
import { checkedField, colour, finite } from '../../base/checks.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { PluginStates } from '../../core/plugin-state.js';
import type { Sprite } from '../../draw/sprite.js';
import type { LayerPlan, RoomPlan } from './plan.js';
import { TileGrid } from './tile-grid.js';

export class RoomLayer implements Layer {
  readonly definition: LayerDefinition;
  readonly name: string;
  readonly depth: number;
  readonly sortsByY: boolean;
  readonly tilts: boolean;
  readonly lightNumber: number;
  readonly background: Sprite | null;
  readonly tiles: TileGrid | null;
  readonly scenery: LayerPlan['scenery'];
  readonly sortShifts: LayerPlan['sortShifts'];
  declare visible: boolean;
  declare alpha: number;
  declare tint: number;

  constructor(
    readonly room: LiveRoom,
    { definition, depth, background, tileSets, scenery, sortShifts, lightNumber }: LayerPlan,
  ) {
    const { name, tiles, sort, offset = [0, 0] } = definition;
    this.definition = definition;
    this.name = name;
    this.depth = depth;
    this.sortsByY = sort ? sort !== 'none' : !tiles && !background;
    this.tilts = sort === 'tilt';
    this.lightNumber = lightNumber;
    this.background = background;
    this.scenery = scenery;
    this.sortShifts = sortShifts;
    this.tiles = tiles && tileSets ? new TileGrid(name, tiles, tileSets, ...offset) : null;
    const of = `of layer "${name}"`;
    checkedField(this, 'visible', definition.visible ?? true, Boolean);
    checkedField(this, 'alpha', definition.alpha ?? 1, (value) => finite(value, `The alpha ${of}`));
    checkedField(this, 'tint', definition.tint ?? 0xffffff, (value) => colour(value, `The tint ${of}`));
  }
}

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
  pluginStates: PluginStates | null = null;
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
