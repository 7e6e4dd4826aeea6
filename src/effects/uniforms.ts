import type { Untyped } from '../api/game-types.js';
import { colour, finite } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { PluginSpec } from '../core/plugin.js';
import type { World } from '../game/world.js';
import type { Renderer } from '../render/renderer.js';
import { logOf, textureOf } from './surface-texture.js';
import type { Uniform } from './uniform-types.js';

interface Slot {
  /** Declares `u_NAME`, which no name of the engine's shaders can collide with. */
  readonly glsl: string;
  /** Checks a value, and turns it into what the GPU takes. */
  readonly encode: (value: Untyped) => unknown;
  readonly initial: unknown;
}

function channels(value: number, what: string): number[] {
  return [colour(value, what) >> 16, (value >> 8) & 255, value & 255].map((channel) => channel / 255);
}

/** Each name becomes a macro, which would also replace a swizzle. */
export function checkName(name: string, what: string): void {
  if (/^[a-z](?!.*__)\w*$/i.test(name) && !/^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}|shade)$/.test(name)) return;
  throw new TickstageError(`${what} needs another name: a word that GLSL allows, and no swizzle such as "x" or "rgb".`);
}

function slotOf(name: string, declared: Uniform, what: string): Slot {
  const slot = (type: string, initial: unknown, encode: Slot['encode']): Slot => ({
    glsl: `uniform ${type} u_${name};`,
    encode,
    initial,
  });
  const listOf = (length: number, each: (item: number, what: string) => number | number[]) => (value: number[]) => {
    if (value?.length !== length) throw new TickstageError(`${what} must be an array of ${length} numbers.`);
    return Array.from(value).flatMap((item) => each(item, what));
  };
  if (typeof declared === 'number') return slot('float', declared, (value) => finite(value, what));
  if (typeof declared === 'boolean') return slot('bool', declared, Boolean);
  const { length = 0, color, colors, surface }: Untyped = declared ?? {};
  if (Array.isArray(declared) && length >= 2 && length <= 4)
    return slot(`vec${length}`, declared, listOf(length, finite));
  if (color !== undefined) return slot('vec3', color, (value) => channels(value, what));
  if (colors?.length > 0) return slot(`vec3[${colors.length}]`, colors, listOf(colors.length, channels));
  if (!surface)
    throw new TickstageError(
      `${what} must be a number, a boolean, 2 to 4 numbers, { color }, { colors } or { surface }.`,
    );
  return {
    glsl: `uniform sampler2D s_${name}; vec4 u_${name}(vec2 at) { return textureLod(s_${name}, vec2(at.x, 1.0 - at.y), 0.0); }`,
    initial: surface,
    encode(value) {
      if (value instanceof PluginSpec) return value;
      throw new TickstageError(`${what} must be the result of defineSurface.`);
    },
  };
}

/** The uniforms that a material or pass declares. */
export class Uniforms {
  readonly names: readonly string[];
  /** Their values as they were declared, and as `encode` makes them. */
  readonly initial: Readonly<Record<string, unknown>>;
  readonly defaults: Readonly<Record<string, unknown>>;
  readonly glsl: string;
  private readonly slots: Readonly<Record<string, Slot>>;

  constructor(declared: Readonly<Record<string, Uniform>>, owner: string) {
    this.names = Object.keys(declared);
    const byName = <T>(make: (name: string) => T): Record<string, T> =>
      Object.fromEntries(this.names.map((name) => [name, make(name)]));
    this.slots = byName((name) => {
      checkName(name, `The uniform "${name}" of ${owner}`);
      return slotOf(name, declared[name], `The uniform "${name}" of ${owner}`);
    });
    this.initial = byName((name) => this.slots[name].initial);
    this.defaults = byName((name) => this.encode(name, this.initial[name]));
    this.glsl = this.names.map((name) => `${this.slots[name].glsl}\n`).join('');
  }

  encode(name: string, value: unknown): unknown {
    return this.slots[name].encode(value);
  }
}

/** Lets the user's code say NAME for `u_NAME`. For one of the engine's private names, that frees it for the user. */
export function aliases(names: readonly string[]): string {
  return [...new Set(names)].map((name) => `#define ${name} u_${name}\n`).join('');
}

/** The values as a shading's `inputs`, in which a surface stands for what is painted on it. */
export function uniformInputs(values: Readonly<Record<string, unknown>>, world: World): unknown[] {
  return Object.values(values).map((value) =>
    value instanceof PluginSpec ? logOf(world.plugins.get(value), value.name).content : value,
  );
}

/** Looks the surfaces up now, while an error still has a draw to blame. The result gives the values for one frame. */
export function bindUniforms(
  values: Readonly<Record<string, unknown>>,
  world: World,
): (renderer: Renderer) => Record<string, unknown> {
  const entries = Object.entries(values).map(([name, value]) => {
    const texture = value instanceof PluginSpec ? textureOf(world.plugins.get(value), value.name) : undefined;
    return { name, value, texture };
  });
  return (renderer) =>
    Object.fromEntries(
      entries.map(({ name, value, texture }) => (texture ? [`s_${name}`, texture(renderer)] : [`u_${name}`, value])),
    );
}
