import type { Fields, PathDefinition, PlacedInstance } from '../../index.js';
import { lineOf, pointOf } from './geometry.js';
import type { FlatLayer } from './layers.js';
import type { FoundTile, Library, WholeObject } from './library.js';
import { Names } from './names.js';
import type { Projection } from './projection.js';
import { resolveReferences } from './properties.js';

/** An object of a Tiled map that has no class, and so makes no instance. */
export interface TiledObject {
  /** Tiled's own, by which a save knows it when the map has been edited. */
  readonly id?: number;
  readonly name?: string;
  readonly layer: string;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  readonly x: number;
  readonly y: number;
  /** The rest is what an instance would have started with. */
  readonly angle?: number;
  readonly sprite?: string;
  readonly xScale?: number;
  readonly yScale?: number;
  readonly visible?: boolean;
  readonly alpha?: number;
  readonly tint?: number;
  readonly vars: Readonly<Fields>;
}

/** `room.properties.tiled`: what a map holds that the engine makes nothing of. */
export interface TiledDetails {
  readonly objects: readonly TiledObject[];
  /** The custom properties of each layer, by its name. */
  readonly layers: Readonly<Record<string, Readonly<Fields>>>;
}

export interface LayeredObject {
  readonly object: WholeObject;
  readonly layer: FlatLayer;
}

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const MARKED_SHAPES = ['tile', 'point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

/** Turns a map's objects into instances and paths. */
export class MapObjects {
  readonly paths: PathDefinition[] = [];
  private readonly pathNames = new Map<WholeObject, string>();
  private readonly byId = new Map<number | undefined, WholeObject>();
  private readonly pointedAt = new Set<WholeObject>();

  constructor(
    room: string,
    private readonly all: readonly LayeredObject[],
    private readonly library: Library,
    private readonly projection: Projection,
  ) {
    const names = new Names();
    for (const { object } of all) {
      this.byId.set(object.id, object);
      const points = lineOf(object);
      if (!points) continue;
      const name = names.claim(`${room}/${object.name || `#${object.id}`}`);
      this.pathNames.set(object, name);
      this.paths.push({ name, points, closed: !!object.polygon, smooth: object.properties.smooth === true });
    }
  }

  /** A property that points at an object becomes the name of its path or instance, which gets one if it needs it. */
  resolve(properties: Fields): Fields {
    return resolveReferences(properties, (id) => {
      const target = id === 0 ? undefined : this.byId.get(id);
      if (!target) return null;
      this.pointedAt.add(target);
      return (!target.class && this.pathNames.get(target)) || target.name || `#${id}`;
    });
  }

  place(): { instances: PlacedInstance[]; unclassed: TiledObject[] } {
    const instances: PlacedInstance[] = [];
    const unclassed: TiledObject[] = [];
    const properties = this.all.map(({ object }) => this.resolve(object.properties));
    this.all.forEach(({ object, layer }, index) => {
      const start = { ...this.startOf(object, layer), vars: { ...this.measuresOf(object), ...properties[index] } };
      if (object.class) instances.push({ object: object.class, ...start });
      else unclassed.push({ shape: MARKED_SHAPES.find((shape) => object[shape]) ?? 'rectangle', ...start });
    });
    return { instances, unclassed };
  }

  private measuresOf(object: WholeObject): Fields {
    const { width = 0, height = 0, text, tile } = object;
    const path = this.pathNames.get(object);
    return { ...(!tile && (width || height) && { width, height }), ...(path && { path }), ...text };
  }

  private startOf(object: WholeObject, layer: FlatLayer): Omit<TiledObject, 'shape' | 'vars'> {
    const { x = 0, y = 0, rotation = 0, opacity = 1, visible = true, tile } = object;
    const name = object.name || (this.pointedAt.has(object) ? `#${object.id}` : '');
    const alpha = layer.alpha * opacity;
    return {
      id: object.id,
      ...(name && { name }),
      layer: layer.name,
      x,
      y,
      ...(tile && this.lookOf(object, tile)),
      ...(rotation !== 0 && { angle: -rotation }),
      ...(!(visible && layer.visible) && { visible: false }),
      ...(alpha !== 1 && { alpha }),
      ...(layer.tint !== 0xffffff && { tint: layer.tint }),
    };
  }

  private lookOf(object: WholeObject, { set, id }: FoundTile): Partial<TiledObject> {
    const sprite = set.objectSprite(id, this.projection.isometric ? 'bottom' : 'bottomleft');
    const { width, height, origin } = sprite;
    const [xScale, yScale] = [(object.width || width) / width, (object.height || height) / height];
    const [flipX, flipY] = [FLIP_X, FLIP_Y].map((flag) => ((object.gid ?? 0) & flag) !== 0);
    // Tiled flips a tile in place, and the engine about its origin, which therefore moves to the other side.
    const [x, y] = pointOf(
      object,
      flipX ? (width - 2 * origin[0]) * xScale : 0,
      flipY ? (height - 2 * origin[1]) * yScale : 0,
    );
    const name = this.library.addSprite(sprite);
    return { sprite: name, x, y, xScale: flipX ? -xScale : xScale, yScale: flipY ? -yScale : yScale };
  }
}
