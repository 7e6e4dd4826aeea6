import type { LayerDefinition, RoomDefinition } from '../../index.js';
import { type LoadOptions, Source } from '../source.js';
import { areaOf } from './cells.js';
import { readTiledFile } from './files.js';
import { type FlatLayer, flatten, stack } from './layers.js';
import { Library } from './library.js';
import { type LayeredObject, MapObjects, type TiledDetails } from './objects.js';
import { layerDefinition } from './scenery.js';
import { TiledMap } from './schema.js';

async function objectsOf(layers: readonly FlatLayer[], library: Library): Promise<LayeredObject[]> {
  const all: LayeredObject[] = [];
  for (const layer of layers) {
    for (const own of layer.data.objects) {
      const object = await library.complete(own, `layer "${layer.data.name}", object ${own.id}`);
      const [x, y] = [(own.x ?? 0) + layer.offset[0], (own.y ?? 0) + layer.offset[1]];
      all.push({ layer, object: { ...object, x, y } });
    }
  }
  return all;
}

/**
 * Reads an orthogonal Tiled map, TMX or TMJ, with the tile sets and templates that it names. Gives a room that brings
 * its own sprites and paths: list it in `createGame({ rooms })`.
 */
export async function loadTiledMap<Address extends string | URL>(
  url: Address,
  options: LoadOptions<Address> = {},
): Promise<RoomDefinition> {
  const source = Source.of(url, options);
  const name = options.name ?? source.stem;
  const map = await readTiledFile(source, 'map', TiledMap);
  const flat = flatten(source, map);
  const tileLayers = flat.flatMap(({ data }) => (data.type === 'tilelayer' ? data : []));
  const area = areaOf(source, map, tileLayers);
  const library = new Library(name, source);
  await library.addTileSets(map.tilesets);

  const layers: LayerDefinition[] = [];
  for (const layer of flat) layers.push(await layerDefinition(layer, { source, map, library, area }));
  const objects = new MapObjects(name, await objectsOf(flat, library), library);
  // These come before the instances are placed, since pointing at an unnamed object gives it a name.
  const properties = objects.resolve(map.properties);
  const ofLayers = Object.fromEntries(flat.map((layer) => [layer.name, objects.resolve(layer.data.properties)]));
  const { instances, unclassed } = objects.place();
  return {
    name,
    width: Math.max(1, area.x + area.width) * map.tilewidth,
    height: Math.max(1, area.y + area.height) * map.tileheight,
    ...(map.backgroundcolor && { background: map.backgroundcolor.rgb }),
    layers: stack(layers),
    instances,
    sprites: [...library.sprites.values()],
    paths: objects.paths,
    properties: { tiled: { objects: unclassed, layers: ofLayers } satisfies TiledDetails, ...properties },
  };
}
