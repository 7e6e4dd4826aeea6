import type { LayerDefinition, SceneryDefinition, TilesDefinition } from '../../index.js';
import type { Source } from '../source.js';
import { type Area, cellsOf, tileNumber } from './cells.js';
import type { CustomTypes } from './custom-types.js';
import { measure } from './files.js';
import type { FlatLayer } from './layers.js';
import type { Library } from './library.js';
import type { Projection } from './projection.js';
import type { TiledMap } from './schema.js';

export interface Reading {
  readonly source: Source;
  readonly map: TiledMap;
  readonly library: Library;
  readonly area: Area;
  readonly projection: Projection;
  readonly types: CustomTypes;
}

function checkTiles(cells: Uint32Array, { data }: FlatLayer, { source, map, library, area }: Reading): void {
  for (const cell of new Set(cells)) {
    if (cell === 0) continue;
    const refuse = (problem: string): never => {
      const index = cells.indexOf(cell);
      const [column, row] = [area.x + (index % area.width), area.y + Math.floor(index / area.width)];
      return source.fail(`layer "${data.name}", column ${column}, row ${row}`, `tile ${tileNumber(cell)} ${problem}`);
    };
    const { set, id } = library.findTile(cell) ?? refuse('is in no tile set');
    const { width, height } = set.frame(id);
    if (set.data.tilerendersize === 'grid' && (width !== map.tilewidth || height !== map.tileheight)) {
      refuse(
        `would be scaled to the grid, which is not supported. Set the Tile Render Size of "${set.data.name}" back`,
      );
    }
  }
}

function tilesOf(layer: FlatLayer, reading: Reading): TilesDefinition {
  const { source, map, library, area, projection } = reading;
  const cells = cellsOf(source, map, layer.data, area);
  checkTiles(cells, layer, reading);
  return {
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    columns: area.width,
    start: [area.x, area.y],
    cells,
    sets: library.definitions,
    ...(projection.grid ? { grid: projection.grid } : { order: map.renderorder }),
    ...(layer.blocks && { blocks: layer.blocks }),
    ...(layer.oneWay === true && { oneWay: true }),
  };
}

/** The engine's layer for one of Tiled's. The instances of an object layer carry its look themselves. */
export async function layerDefinition(
  layer: FlatLayer,
  scenery: SceneryDefinition[] | undefined,
  reading: Reading,
): Promise<LayerDefinition> {
  const { source, map, library } = reading;
  const { data, blocks: _, oneWay: __, ...look } = layer;
  const { name, sort, depth } = look;
  const drawn: LayerDefinition = { ...look, parallaxOrigin: [map.parallaxoriginx, map.parallaxoriginy] };
  if (data.type === 'objectgroup') return scenery ? { ...drawn, scenery } : { name, sort, depth };
  if (data.type === 'tilelayer') return { ...drawn, tiles: tilesOf(layer, reading) };
  const picture = await measure(source, `layer "${data.name}"`, data);
  const sprite = library.addSprite({ name: library.spriteName(name), ...picture });
  const repeat = data.repeatx ? (data.repeaty ? 'both' : 'x') : data.repeaty ? 'y' : 'none';
  return { ...drawn, background: { sprite, repeat } };
}
