import type { Fields, PathDefinition, PlacedInstance, SceneryDefinition } from '../../index.js';
import { getOrMake, isPlainObject } from '../../utils/index.js';
import { orderByIndex, orderByY, type Sortable, shiftTo } from './draw-order.js';
import { lineOf } from './geometry.js';
import type { FlatLayer } from './layers.js';
import type { WholeObject } from './library.js';
import { Names } from './names.js';
import type { Reading } from './scenery.js';
import { poseOf } from './tile-objects.js';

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

/** `room.properties.tiled`: what a map holds besides layers and instances. */
export interface TiledDetails {
  readonly objects: readonly TiledObject[];
  /** The custom properties of each layer, by its name. */
  readonly layers: Readonly<Record<string, Readonly<Fields>>>;
}

export interface LayeredObject {
  readonly object: WholeObject;
  readonly layer: FlatLayer;
  /** For errors. */
  readonly place: string;
}

export interface Placed {
  readonly instances: PlacedInstance[];
  readonly unclassed: TiledObject[];
  readonly scenery: Map<FlatLayer, SceneryDefinition[]>;
}

type Start = Omit<TiledObject, 'shape'>;
type Entry = LayeredObject & Sortable & { readonly start: Start };

const MARKED_SHAPES = ['tile', 'point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

/** Turns a map's objects into instances, scenery and paths. */
export class MapObjects {
  readonly paths: PathDefinition[] = [];
  private readonly pathNames = new Map<WholeObject, string>();
  private readonly byId = new Map<number | undefined, WholeObject>();
  private readonly namesakes = new Map<string, number>();
  private readonly pointedAt = new Set<WholeObject>();

  constructor(
    room: string,
    private readonly all: readonly LayeredObject[],
    private readonly reading: Reading,
  ) {
    const names = new Names();
    for (const [index, { object }] of all.entries()) {
      // Before version 0.11, Tiled gave objects no ids.
      const own = object.name || `#${object.id ?? index + 1}`;
      this.byId.set(object.id, object);
      this.namesakes.set(own, (this.namesakes.get(own) ?? 0) + 1);
      const points = lineOf(object);
      if (!points) continue;
      const name = names.claim(`${room}/${own}`);
      this.pathNames.set(object, name);
      this.paths.push({ name, points, closed: !!object.polygon, smooth: object.properties.smooth === true });
    }
  }

  /** A property that points at an object becomes the name of its path, or what `game.named` finds just it by. */
  resolve(properties: Fields, place: string): Fields {
    return this.reading.types.resolve(properties, place, (id) => {
      const target = id === 0 ? undefined : this.byId.get(id);
      if (!target) return null;
      this.pointedAt.add(target);
      const name = target.name || `#${id}`;
      return (!target.class && this.pathNames.get(target)) || (this.namesakes.get(name) === 1 ? name : `${name}#${id}`);
    });
  }

  place(): Placed {
    const placed: Placed = { instances: [], unclassed: [], scenery: new Map() };
    const properties = this.all.map(({ object, place }) => this.resolve(object.properties, place));
    const byLayer = new Map<FlatLayer, Entry[]>();
    this.all.forEach((each, index) => {
      const { object, layer } = each;
      const start = { ...this.startOf(each), vars: { ...this.measuresOf(object), ...properties[index] } };
      const sorting = { tiledY: object.y ?? 0, y: start.y, isInstance: !!object.class, showsTile: !!object.tile };
      if (object.class || (object.tile && object.visible !== false))
        getOrMake(byLayer, layer, () => []).push({ ...each, ...sorting, start });
      if (!object.class)
        placed.unclassed.push({ shape: MARKED_SHAPES.find((shape) => object[shape]) ?? 'rectangle', ...start });
    });
    for (const [layer, entries] of byLayer) {
      const byY = layer.sort !== 'none';
      const order = byY ? orderByY(entries) : orderByIndex(entries);
      for (const entry of entries) {
        if (!entry.isInstance) continue;
        const sortY = order.get(entry);
        const sortShift = byY && sortY !== undefined ? shiftTo(sortY, entry) || undefined : sortY;
        placed.instances.push({ ...this.instanceOf(entry), ...(sortShift !== undefined && { sortShift }) });
      }
      const scenery = (byY ? [...order.keys()] : entries).flatMap((entry) =>
        entry.isInstance ? [] : sceneryOf(entry, order.get(entry)),
      );
      if (scenery.length > 0) placed.scenery.set(layer, scenery);
    }
    return placed;
  }

  private instanceOf({ object, layer, place, start }: Entry): PlacedInstance {
    if (layer.parallax.some((factor) => factor !== 1)) {
      this.reading.source.fail(
        place,
        'an object with a class becomes an instance, which cannot have parallax. Move it to a layer whose factor is 1',
      );
    }
    return {
      object: object.class as string,
      ...start,
      ...(layer.blend && { blend: layer.blend }),
      ...(Object.values(start.vars).some(isPlainObject) && { mergeVars: true }),
    };
  }

  private measuresOf(object: WholeObject): Fields {
    const { width = 0, height = 0, text, tile } = object;
    const path = this.pathNames.get(object);
    const points = tile || text || path ? undefined : this.reading.projection.outlineOf(object);
    return {
      ...(!tile && (width || height) && { width, height }),
      ...(points && { points }),
      ...(path && { path }),
      ...text,
    };
  }

  private startOf({ object, layer, place }: LayeredObject): Omit<Start, 'vars'> {
    const { x = 0, y = 0, rotation = 0, opacity = 1, visible = true, tile } = object;
    const { library, map } = this.reading;
    const name = object.name || (this.pointedAt.has(object) ? `#${object.id}` : '');
    const alpha = layer.alpha * opacity;
    const sprite = tile && library.objectSprite(tile, place);
    const { turn = 0, ...pose } = tile && sprite ? poseOf(object, tile, sprite, map.orientation === 'hexagonal') : {};
    return {
      id: object.id,
      ...(name && { name }),
      layer: layer.name,
      x,
      y,
      ...(sprite && { sprite: sprite.name, ...pose }),
      ...(rotation + turn !== 0 && { angle: -(rotation + turn) }),
      ...(!(visible && layer.visible) && { visible: false }),
      ...(alpha !== 1 && { alpha }),
      ...(layer.tint !== 0xffffff && { tint: layer.tint }),
    };
  }
}

/** Its layer gives scenery the offset, opacity and tint that an instance carries itself. */
function sceneryOf({ object, layer, start }: Entry, sortY: number | undefined): SceneryDefinition {
  const { sprite, x, y, xScale, yScale, angle } = start;
  const { opacity = 1 } = object;
  return {
    sprite: sprite as string,
    x: x - layer.offset[0],
    y: y - layer.offset[1],
    ...(xScale !== 1 && { xScale }),
    ...(yScale !== 1 && { yScale }),
    ...(angle && { angle }),
    ...(opacity !== 1 && { alpha: opacity }),
    ...(sortY !== undefined && (layer.sort === 'none' || sortY !== y) && { sortY }),
  };
}
