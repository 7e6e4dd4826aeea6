import * as v from 'valibot';
import type { Blend, LayerDefinition } from '../../index.js';
import { getOrMake } from '../../utils/index.js';
import { check, oneOf, Real } from '../checking.js';
import type { Source } from '../source.js';
import type { CustomTypes } from './custom-types.js';
import { Names } from './names.js';
import type { Layer, TiledMap } from './schema.js';

const DEPTH_BETWEEN_LAYERS = 100;

/** The custom properties of a layer or group that mean something to the engine. */
const Settings = v.object({
  sort: v.optional(oneOf('y', 'none', 'tilt')),
  depth: v.optional(Real),
  blocks: v.optional(oneOf('tiles', 'boxes')),
  // A map may use this name for a value of its own.
  oneWay: v.optional(v.unknown()),
});

/** Those that mean something only with `sort` set to `tilt`, and are otherwise the game's own. */
const TiltSettings = v.object({ z: v.optional(Real), flat: v.optional(v.boolean('true or false')) });

/** A layer with the effects of all the groups around it, and a name of its own. */
export interface FlatLayer extends v.InferOutput<typeof Settings>, v.InferOutput<typeof TiltSettings> {
  readonly data: Layer;
  readonly name: string;
  readonly offset: readonly [x: number, y: number];
  readonly parallax: readonly [x: number, y: number];
  readonly alpha: number;
  readonly tint: number;
  readonly visible: boolean;
  readonly blend?: Blend;
}
type Effects = Omit<FlatLayer, 'data' | 'name' | 'blend'>;

const NO_EFFECTS: Effects = { offset: [0, 0], parallax: [1, 1], alpha: 1, tint: 0xffffff, visible: true };

function multiplyColours(a: number, b: number): number {
  const channel = (shift: number): number => Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  return channel(16) | channel(8) | channel(0);
}

function effectsOf(source: Source, layer: Layer, outer: Effects): Effects {
  const { rgb = 0xffffff, alpha = 1 } = layer.tintcolor ?? {};
  const isImage = layer.type === 'imagelayer';
  const { offsetx = isImage ? layer.x : 0, offsety = isImage ? layer.y : 0 } = layer;
  const place = `layer "${layer.name}"`;
  const settings = { ...outer, ...check(source, Settings, layer.properties, place) };
  return {
    ...settings,
    ...(settings.sort === 'tilt' && check(source, TiltSettings, layer.properties, place)),
    offset: [outer.offset[0] + offsetx, outer.offset[1] + offsety],
    parallax: [outer.parallax[0] * layer.parallaxx, outer.parallax[1] * layer.parallaxy],
    alpha: outer.alpha * layer.opacity * alpha,
    tint: multiplyColours(outer.tint, rgb),
    visible: outer.visible && layer.visible,
  };
}

function blendOf(source: Source, { name, type, mode }: Layer): { blend?: Blend } {
  if (mode === 'normal') return {};
  if (type === 'group')
    source.fail(`layer "${name}"`, `a group cannot have the blend mode "${mode}". Give it to its layers`);
  if (mode === 'add' || mode === 'multiply' || mode === 'screen') return { blend: mode };
  return source.fail(
    `layer "${name}"`,
    `the blend mode "${mode}" is not supported. Use normal, add, multiply or screen`,
  );
}

/** The layers from back to front, without groups, and without image layers that have no image yet. */
export function flatten(source: Source, map: TiledMap, types: CustomTypes): FlatLayer[] {
  const names = new Names();
  const visit = (layers: readonly Layer[], outer: Effects): FlatLayer[] =>
    layers.flatMap((own) => {
      const data = { ...own, properties: types.withDefaults(own.class, 'layer', own.properties) };
      const blend = blendOf(source, data);
      const effects = effectsOf(source, data, outer);
      if (data.type === 'group') return visit(data.layers, effects);
      if (data.type === 'imagelayer' && !data.image && !data.imagewidth) return [];
      const sort = effects.sort ?? (data.type === 'objectgroup' && data.draworder !== 'index' ? 'y' : 'none');
      return { ...effects, ...blend, sort, data, name: names.claim(data.name || 'layer') };
    });
  return visit(map.layers, NO_EFFECTS);
}

/**
 * Gives each layer its depth. Layers sort with each other only at one depth, so tiles that sort by y join the next
 * object layer that does, or else the last one before them. There is always a layer for what the game spawns.
 */
export function stack(layers: readonly LayerDefinition[]): LayerDefinition[] {
  const holdsInstances = ({ tiles, background }: LayerDefinition): boolean => !tiles && !background;
  const ready = layers.some((layer) => holdsInstances(layer) || layer.name === 'instances');
  const all: readonly LayerDefinition[] = ready ? layers : [...layers, { name: 'instances', sort: 'y' }];
  const hosts = all.flatMap((layer, index) => (holdsInstances(layer) && layer.sort !== 'none' ? index : []));
  const stacked = all.map((layer, index) => {
    const joins = layer.tiles && layer.sort !== 'none';
    const host = joins ? (hosts.find((each) => each > index) ?? hosts.at(-1) ?? index) : index;
    return { ...layer, depth: layer.depth ?? all[host].depth ?? (all.length - 1 - host) * DEPTH_BETWEEN_LAYERS };
  });
  // On these grids a layer's offset is its height, and a block must sort with the one that it stands on.
  const ground = new Map<number, number>();
  return stacked.map((layer) => {
    const { tiles, sort, depth, offset: [, y] = [0, 0] } = layer;
    const height = tiles?.grid && sort !== 'none' ? getOrMake(ground, depth, () => y) - y : 0;
    if (!tiles || height === 0) return layer;
    return sort === 'tilt' ? { z: height, ...layer } : { ...layer, tiles: { ...tiles, sortShift: height } };
  });
}
