import type { LayerDefinition, RoomDefinition } from '../../index.js';
import { type LoadOptions, Source } from '../source.js';
import { areaOf } from './cells.js';
import { CustomTypes } from './custom-types.js';
import { readTiledFile } from './files.js';
import { type FlatLayer, flatten, stack } from './layers.js';
import { Library } from './library.js';
import { type LayeredObject, MapObjects, type TiledDetails } from './objects.js';
import { Projection } from './projection.js';
import { layerDefinition, type Reading } from './scenery.js';
import { TiledMap } from './schema.js';

/** What `loadTiledMap` takes besides the map. */
export interface TiledOptions<Address extends string | URL = string | URL> extends LoadOptions<Address> {
  /** A `.tiled-project` file, whose custom types give the defaults that the map leaves out. */
  readonly project?: Address;
}

async function objectsOf(layers: readonly FlatLayer[], { library, projection }: Reading): Promise<LayeredObject[]> {
  const all: LayeredObject[] = [];
  for (const layer of layers) {
    for (const [index, own] of layer.data.objects.entries()) {
      const place = `layer "${layer.data.name}", object ${own.id ?? index}`;
      const object = await library.complete(own, place);
      const [x, y] = projection.point(own.x ?? 0, own.y ?? 0);
      const [polygon, polyline] = [object.polygon, object.polyline].map((points) =>
        points?.map((point) => projection.vector(point.x, point.y)).map(([x, y]) => ({ x, y })),
      );
      const moved = { x: x + layer.offset[0], y: y + layer.offset[1], polygon, polyline };
      all.push({ layer, place, object: { ...object, ...moved } });
    }
  }
  return all;
}

/**
 * Reads a Tiled map, TMX or TMJ, with the tile sets and templates that it names. Gives a room that brings its own
 * sprites and paths: list it in `createGame({ rooms })`.
 */
export async function loadTiledMap<Address extends string | URL>(
  url: Address,
  options: TiledOptions<Address> = {},
): Promise<RoomDefinition> {
  const source = Source.of(url, options);
  const name = options.name ?? source.stem;
  const map = await readTiledFile(source, 'map', TiledMap);
  const types = await CustomTypes.read(source, options.project && Source.of(options.project, options));
  const projection = new Projection(source, map);
  const flat = flatten(source, map, types);
  const tileLayers = flat.flatMap(({ data }) => (data.type === 'tilelayer' ? data : []));
  const area = areaOf(source, map, tileLayers);
  const library = new Library(name, source, map.orientation, types);
  await library.addTileSets(map.tilesets);
  const reading: Reading = { source, map, library, area, projection, types };

  const objects = new MapObjects(name, await objectsOf(flat, reading), reading);
  // These come before the instances are placed, since pointing at an unnamed object gives it a name.
  const properties = objects.resolve(types.withDefaults(map.class, 'map', map.properties), '');
  const ofLayers = Object.fromEntries(
    flat.map(({ name, data }) => [name, objects.resolve(data.properties, `layer "${data.name}"`)]),
  );
  const { instances, unclassed, scenery } = objects.place();
  const layers: LayerDefinition[] = [];
  for (const layer of flat) layers.push(await layerDefinition(layer, scenery.get(layer), reading));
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
