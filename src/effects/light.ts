import type { Target } from '../api/instance.js';
import { notNegative, onlyKeys } from '../base/checks.js';
import * as Extra from '../draw/extras.js';
import { CIRCLE_FRAME } from '../draw/frames.js';
import type { Gfx } from '../draw/gfx.js';
import type { Shading } from '../draw/shading.js';
import { LIGHT_SHADER, NUMBERS_PER_EDGE, ShadowMaps, type Surroundings } from '../render/effects/shadow-maps.js';
import type { Renderer } from '../render/renderer.js';
import { open, useShading } from './scene.js';
import { edgesAround } from './shadow-edges.js';

/** Options of `drawLight`. */
export interface LightOptions {
  /** Where it has faded to nothing. */
  radius: number;
  /** White by default. */
  color?: number;
  /** A factor on its colour: 1 by default. More widens its bright middle. */
  intensity?: number;
  /** At a part `d` of its radius it has `(1 − d²) ** falloff` of its brightness: 2 by default. */
  falloff?: number;
  /** The degrees that it spans: 360 by default. The outer 40 % of a cone fade. */
  cone?: number;
  /** Where a cone points: 0 is right and 90 is up. */
  direction?: number;
  /** The tile layers, objects and instances whose shapes cast shadows. Whoever draws the light casts none. */
  blockedBy?: Target;
  /** The degrees over which a shadow's edge fades: 3 by default, and at most 16. */
  softness?: number;
  /** The pixels over which it fades inside what blocks it, so that a wall's face is lit: 16 by default. */
  penetration?: number;
  /** The room's first light layer by default. */
  layer?: string;
  /** With `true` it does not glide with the instance that draws it. */
  fixed?: boolean;
}

const OPTIONS = [
  'radius',
  'color',
  'intensity',
  'falloff',
  'cone',
  'direction',
  'blockedBy',
  'softness',
  'penetration',
  'layer',
  'fixed',
];
const MAX_SOFTNESS = 16;
/** The rows that every device's textures can have. Further lights in one picture cast no shadows. */
const MAX_SHADOWED = 2048;

/** All the lights of one list. */
class Lights implements Shading {
  readonly shadowed: Surroundings[] = [];

  constructor(private readonly list: object) {}

  inputs(lag: number): unknown {
    const { shadowed } = this;
    // The last two numbers of an edge are its movement.
    const glides = shadowed.some(({ edges }) => edges.some((value, i) => value !== 0 && i % NUMBERS_PER_EDGE >= 4));
    return [shadowed, glides && lag];
  }

  prepare(renderer: Renderer): ReturnType<Shading['prepare']> {
    const maps = renderer.resources.get(this.list, () => new ShadowMaps());
    maps.update(this.shadowed, this.list === renderer.list ? renderer.lag : 0);
    return { code: LIGHT_SHADER, uniforms: { shadowMaps: maps.texture } };
  }
}

/**
 * Draws a soft point or cone light into a light layer. All of a layer's lights take one draw call, shadows included.
 * Where there is no light layer, it is a glow that is added to what is behind it.
 */
export function drawLight(gfx: Gfx, x: number, y: number, options: LightOptions): void {
  const { gfx: own, world } = open(gfx, 'drawLight');
  const { writer } = own;
  onlyKeys(options, OPTIONS, 'drawLight');
  const { radius, color = 0xffffff, intensity = 1, falloff = 2, cone = 360, direction = 0, blockedBy, fixed } = options;
  const { softness = 3, penetration = 16 } = options;
  notNegative(radius, 'The radius of a light');
  notNegative(
    Math.min(intensity, falloff, cone, softness, penetration),
    'The intensity, falloff, cone, softness and penetration of a light',
  );
  const layer =
    options.layer ?? (own.glides ? world.rooms.current.layers.find((each) => each.lightNumber)?.name : undefined);
  const owner = own.prepare(
    { layer, fixed, blend: 'add' },
    color,
    y,
    x + direction + intensity + falloff + penetration,
    'circle',
  );
  if (radius * intensity * cone === 0 || !writer.sees(x, y, radius)) return;
  const { shadowed } = useShading(own, Lights, '', () => new Lights(writer.list));
  let row = -1;
  if (blockedBy !== undefined && shadowed.length < MAX_SHADOWED) {
    const { backX, backY } = writer;
    const around = { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
    const solids = world.queries.near(around, blockedBy).filter(({ me }) => (me as unknown) !== owner);
    const edges = edgesAround({ x, y, backX, backY, radius, direction }, solids);
    const blur = (Math.min(softness, MAX_SOFTNESS) * Math.PI) / 360;
    if (edges.length > 0) row = shadowed.push({ edges, blur, penetration: penetration / radius }) - 1;
  }
  writer.extras.set([(cone * Math.PI) / 360, intensity, falloff, row], Extra.params);
  writer.put(CIRCLE_FRAME, x, y, radius, radius, direction, 0);
}
