import type { CompiledObjects } from '../../actors/compiled-objects.js';
import type { LayerDefinition, RoomDefinition } from '../../api/room.js';
import { colour, finite, oneOf, onlyKeys, positive, text } from '../../base/checks.js';
import { mergeFields } from '../../base/data.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { Assets } from '../../core/assets.js';
import { BLENDS } from '../../draw/gfx.js';
import type { Sprite } from '../../draw/sprite.js';
import { TileSets } from './tile-sets.js';

/** What `spawn`, and a room's placing, can give an instance to start with. */
export const START_FIELDS = [
  ...['x', 'y', 'layer', 'depth', 'sprite', 'imageIndex', 'xScale', 'yScale', 'angle', 'visible', 'speed', 'direction'],
  ...['alpha', 'tint', 'blend', 'vars', 'name', 'z', 'player'],
];
const ROOM_FIELDS = [
  ...['name', 'width', 'height', 'background', 'layers', 'instances', 'cameras', 'persistent'],
  ...['sprites', 'sounds', 'paths', 'properties', 'create'],
];
const LAYER_FIELDS = [
  'name',
  'depth',
  'sort',
  'tiles',
  'background',
  'scenery',
  'blend',
  'offset',
  'parallax',
  'parallaxOrigin',
  'alpha',
  'tint',
  'visible',
  'light',
  'flat',
  'z',
];
const CAMERA_FIELDS = [
  'player',
  'viewport',
  'x',
  'y',
  'zoom',
  'angle',
  'follow',
  'lerp',
  'deadZone',
  'offset',
  'bounded',
];
const DEPTH_BETWEEN_LAYERS = 100;

/** Describes a room. List it in `createGame({ rooms })`; the game starts in the first. */
export function defineRoom(room: RoomDefinition): RoomDefinition {
  const owner = `room "${text(room.name, 'The name of a room')}"`;
  onlyKeys(room, ROOM_FIELDS, `The ${owner}`);
  positive(room.width ?? 1, `The width of ${owner}`);
  positive(room.height ?? 1, `The height of ${owner}`);
  colour(room.background ?? 0, `The background of ${owner}`);
  const names = new Set<string>();
  for (const layer of room.layers ?? []) {
    const of = `layer "${text(layer.name, `The name of a layer of ${owner}`)}" of ${owner}`;
    if (names.has(layer.name)) throw new TickstageError(`There is more than one ${of}. Rename one.`);
    names.add(layer.name);
    onlyKeys(layer, LAYER_FIELDS, `The ${of}`);
    finite(layer.depth ?? 0, `The depth of ${of}`);
    finite(layer.alpha ?? 1, `The alpha of ${of}`);
    colour(layer.tint ?? 0, `The tint of ${of}`);
    oneOf(layer.sort ?? 'y', ['y', 'none', 'tilt'], `The sort of ${of}`);
    finite(layer.z ?? 0, `The z of ${of}`);
    onlyKeys(layer.light ?? {}, ['ambient', 'resolution'], `The light of ${of}`);
    positive(layer.light?.resolution ?? 1, `The resolution of ${of}`);
    colour(layer.light?.ambient ?? 0, `The ambient of ${of}`);
    oneOf(layer.blend ?? 'normal', BLENDS, `The blend of ${of}`);
    for (const { x, y, xScale = 1, yScale = 1, angle = 0, alpha = 1, sortY = 0 } of layer.scenery ?? [])
      finite(x + y + xScale + yScale + angle + alpha + sortY, `Each number of the scenery of ${of}`);
  }
  for (const placed of room.instances ?? []) {
    onlyKeys(placed, [...START_FIELDS, 'object', 'id', 'create', 'mergeVars', 'sortShift'], `An instance in ${owner}`);
    finite((placed.x ?? 0) + (placed.y ?? 0) + (placed.sortShift ?? 0), `The place of an instance in ${owner}`);
  }
  for (const camera of room.cameras ?? []) onlyKeys(camera, CAMERA_FIELDS, `A camera of ${owner}`);
  return room;
}

export interface LayerPlan {
  readonly definition: LayerDefinition;
  readonly depth: number;
  readonly background: Sprite | null;
  readonly tileSets: TileSets | null;
  /** That of each piece of its scenery. */
  readonly scenery: readonly Sprite[] | undefined;
  /** Each `sortShift`, by `ROOM#INDEX`. */
  readonly sortShifts: Map<string | undefined, number>;
  readonly lightNumber: number;
}

/** A room definition, worked out and checked for one game when that starts up. */
export class RoomPlan {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly layers: readonly LayerPlan[];
  readonly defaultLayer: string;
  /** With the `vars` of its instances merged. */
  readonly definition: RoomDefinition;
  /** From `NAME#ID` to the name and `ROOM#INDEX`. */
  readonly references = new Map<string, [name: string, placedAs: string]>();
  /** Kept by `describePlacings`. */
  placings: string | undefined = undefined;

  constructor(
    definition: RoomDefinition,
    screen: { width: number; height: number },
    { sprites }: Assets,
    kinds: CompiledObjects,
  ) {
    const { name, width = screen.width, height = screen.height, layers: given = [] } = defineRoom(definition);
    const open =
      given.find((layer) => layer.name === 'instances') ??
      given.find((layer) => !layer.tiles && !layer.background && !layer.light);
    const front = Math.min(0, ...given.map(({ depth = Infinity }) => depth - 1));
    const layers = [...given];
    const lights = given.filter((layer) => layer.light);
    if (!open && lights.length === 0) layers.push({ name: 'instances', depth: front });
    else if (!open) {
      const { depth } = lights[0];
      layers.splice(given.indexOf(lights[0]), 0, { name: 'instances', depth: depth === undefined ? depth : depth + 1 });
    }
    this.name = name;
    this.width = width;
    this.height = height;
    this.defaultLayer = open?.name ?? 'instances';
    this.layers = layers.map((layer, index) => {
      const owner = `Layer "${layer.name}" of room "${name}"`;
      return {
        definition: layer,
        lightNumber: lights.indexOf(layer) + 1,
        depth: layer.depth ?? (layers.length - 1 - index) * DEPTH_BETWEEN_LAYERS,
        background: layer.background ? sprites.get(layer.background.sprite, owner) : null,
        tileSets: layer.tiles ? new TileSets(layer.tiles, sprites, owner) : null,
        scenery: layer.scenery?.map(({ sprite }) => sprites.get(sprite, owner)),
        sortShifts: new Map(),
      };
    });
    const layerNames = layers.map((layer) => layer.name);
    const instances = definition.instances?.map(({ mergeVars, sortShift, ...placed }, index) => {
      const kind = kinds.kind(placed.object, `Room "${name}"`);
      const layer = placed.layer ?? kind.defaults.layer ?? this.defaultLayer;
      if (placed.sprite) sprites.get(placed.sprite, `Room "${name}"`);
      if (!layerNames.includes(layer)) {
        throw new TickstageError(
          `Room "${name}" has no layer "${layer}" for its "${kind.name}".${suggest(layer, layerNames)}`,
        );
      }
      const placedAs = `${name}#${index}`;
      if (sortShift !== undefined) this.layers[layerNames.indexOf(layer)].sortShifts.set(placedAs, sortShift);
      if (placed.name && placed.id !== undefined)
        this.references.set(`${placed.name}#${placed.id}`, [placed.name, placedAs]);
      return mergeVars ? { ...placed, vars: mergeFields(kind.vars, placed.vars ?? {}) } : placed;
    });
    this.definition = { ...definition, instances };
    for (const { follow } of definition.cameras ?? [])
      if (follow) kinds.definition(follow, `A camera of room "${name}"`);
  }
}
