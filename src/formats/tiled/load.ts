import type { LayerDefinition, RoomDefinition } from '../../index.js';
import { type LoadOptions, Source } from '../source.js';
import { areaOf } from './cells.js';
import { readTiledFile } from './files.js';
import { type FlatLayer, flatten, stack } from './layers.js';
import { Library } from './library.js';
import { type LayeredObject, MapObjects, type TiledDetails } from './objects.js';
import { Projection } from './projection.js';
import { layerDefinition } from './scenery.js';
import { TiledMap } from './schema.js';

async function objectsOf(
  layers: readonly FlatLayer[],
  library: Library,
  projection: Projection,
): Promise<LayeredObject[]> {
  const all: LayeredObject[] = [];
  for (const layer of layers) {
    for (const own of layer.data.objects) {
      const object = await library.complete(own, `layer "${layer.data.name}", object ${own.id}`);
      const [x, y] = projection.point(own.x ?? 0, own.y ?? 0);
      const [polygon, polyline] = [object.polygon, object.polyline].map((points) =>
        points?.map((point) => projection.vector(point.x, point.y)).map(([x, y]) => ({ x, y })),
      );
      all.push({ layer, object: { ...object, x: x + layer.offset[0], y: y + layer.offset[1], polygon, polyline } });
    }
  }
  return all;
}

/**
 * Reads a Tiled map, TMX or TMJ, with the tile sets and templates that it names. Gives a room that brings
 * its own sprites and paths: list it in `createGame({ rooms })`.
 */
export async function loadTiledMap<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<RoomDefinition> {
  const source = Source.of(url, options);
  const name = options.name ?? source.stem;
  const map = await readTiledFile(source, 'map', TiledMap);
  const projection = new Projection(source, map);
  const flat = flatten(source, map);
  const tileLayers = flat.flatMap(({ data }) => (data.type === 'tilelayer' ? data : []));
  const area = areaOf(source, map, tileLayers);
  const library = new Library(name, source);
  await library.addTileSets(map.tilesets);

  const layers: LayerDefinition[] = [];
  for (const layer of flat) layers.push(await layerDefinition(layer, { source, map, library, area, projection }));
  const objects = new MapObjects(name, await objectsOf(flat, library, projection), library, projection);
  // These come before the instances are placed, since pointing at an unnamed object gives it a name.
  const properties = objects.resolve(map.properties);
  const ofLayers = Object.fromEntries(flat.map((layer) => [layer.name, objects.resolve(layer.data.properties)]));
  const { instances, unclassed } = objects.place();
  return {
    name,
    ...projection.roomSize(area),
    ...(map.backgroundcolor && { background: map.backgroundcolor.rgb }),
    layers: stack(layers),
    instances,
    sprites: [...library.sprites.values()],
    paths: objects.paths,
    properties: { tiled: { objects: unclassed, layers: ofLayers } satisfies TiledDetails, ...properties },
  };
}
