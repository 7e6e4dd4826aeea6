import type { Layer, LayerDefinition } from '../../api/room.js';
import { checkedField, colour, finite } from '../../base/checks.js';
import type { Sprite } from '../../draw/sprite.js';
import type { LiveRoom } from './live-room.js';
import type { LayerPlan } from './plan.js';
import { TileGrid } from './tile-grid.js';

export class RoomLayer implements Layer {
  readonly definition: LayerDefinition;
  readonly name: string;
  readonly depth: number;
  readonly sortsByY: boolean;
  readonly background: Sprite | null;
  readonly tiles: TileGrid | null;
  declare visible: boolean;
  declare alpha: number;
  declare tint: number;

  constructor(
    readonly room: LiveRoom,
    { definition, depth, background, tileSets }: LayerPlan,
  ) {
    const { name, tiles, sort, offset = [0, 0] } = definition;
    this.definition = definition;
    this.name = name;
    this.depth = depth;
    this.sortsByY = sort ? sort === 'y' : !tiles && !background;
    this.background = background;
    this.tiles = tiles && tileSets ? new TileGrid(name, tiles, tileSets, ...offset) : null;
    const of = `of layer "${name}"`;
    checkedField(this, 'visible', definition.visible ?? true, Boolean);
    checkedField(this, 'alpha', definition.alpha ?? 1, (value) => finite(value, `The alpha ${of}`));
    checkedField(this, 'tint', definition.tint ?? 0xffffff, (value) => colour(value, `The tint ${of}`));
  }
}
