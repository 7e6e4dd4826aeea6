import type { Untyped } from '../api/game-types.js';
import { colour, finite, notNegative, oneOf, onlyKeys, text } from '../base/checks.js';
import { suggest, TickstageError } from '../base/errors.js';
import * as Extra from '../draw/extras.js';
import type { Material, Shading } from '../draw/shading.js';
import type { World } from '../game/world.js';
import { compiles, USER_CODE } from '../render/effects/compile.js';
import type { Renderer } from '../render/renderer.js';
import { FRAGMENT_SHADER } from '../render/shaders.js';
import { open, readsTime, reportShader, secondsOf, useShading } from './scene.js';
import type { Uniform, UniformValues } from './uniform-types.js';
import { aliases, bindUniforms, checkName, Uniforms, uniformInputs } from './uniforms.js';

/** A parameter, declared by its default: a `float`, or with `{ color }` a `vec3`. */
export type Param = number | { readonly color: number };

/** What `defineMaterial` takes. */
export interface MaterialDefinition<U = Record<string, Uniform>, P = Record<string, Param>> {
  /** For error messages. */
  readonly name: string;
  /** GLSL ES 3.00 that defines `vec4 shade(vec4 color)`. It gets the tinted colour, and neither has its alpha multiplied in. */
  readonly fragment: string;
  /** Draws share a draw call only while these are equal. */
  readonly uniforms?: U;
  /** Up to four values that each draw has for itself, at no cost. */
  readonly params?: P;
  /** Texels that it may draw outside a sprite's frame, or the name of the parameter that holds them. */
  readonly margin?: number | NoInfer<keyof P & string>;
  /** It gives a hard-edged sprite no alpha but 0 and 1, so all such draws take one draw call in any order. */
  readonly hardEdged?: boolean;
  /** It shows only where something hard-edged is in front of the draw. */
  readonly onlyHidden?: boolean;
}

/** A material whose values can be changed. */
export interface CustomMaterial<Values = Record<string, unknown>> extends Material {
  /** The same material with other values. It is cheap: call it in a draw handler. */
  with(values: Partial<Values>): CustomMaterial<Values>;
}

const MAX_PARAMS = 4;
const HEAD = `#define MATERIAL\n${FRAGMENT_SHADER}`;
const PRIVATE_NAMES = [
  ...['atlas', 'labels', 'atlasTexel', 'labelTexel', 'rect', 'colour', 'about', 'fill', 'result', 'params', 'screen'],
  ...['material', 'acrossPixel', 'downPixel', 'inFrame', 'atlasAt', 'shapeAt'],
];

function codeOf(fragment: string, uniforms: Uniforms, params: readonly [string, Param][]): string {
  const isFloat = (declared: Param): boolean => typeof declared === 'number';
  return /* glsl */ `
uniform float time;
${uniforms.glsl}
${params.map(([name, declared]) => `${isFloat(declared) ? 'float' : 'vec3'} u_${name};`).join('')}
vec2 uv, size;
vec4 shade(vec4 color);
vec4 spriteAt(vec2 at) {
  if (about.z != 1.0 && (min(at.x, at.y) < -0.001 || max(at.x - size.x, at.y - size.y) > 0.001)) return vec4(0.0);
  vec4 found = shapeAt(at);
  return found.a > 0.0 ? vec4(found.rgb / found.a, found.a) : found;
}
vec4 material(vec4 shape) {
  size = rect.zw;
  uv = texel / size;
  ${params.map(([name, declared], i) => `u_${name} = ${isFloat(declared) ? `params[${i}]` : `vec3((ivec3(params[${i}]) >> ivec3(16, 8, 0)) & 255) / 255.0`};`).join('')}
  vec4 shaded = clamp(shade(spriteAt(texel) * vec4(tint, 1.0)), 0.0, 1.0);
  return vec4(shaded.rgb * shaded.a, shaded.a);
}
${aliases([...PRIVATE_NAMES, ...uniforms.names, ...params.map(([name]) => name)])}${USER_CODE}${fragment}\n`;
}

/** What all values of one material share. */
class Shader {
  readonly owner: string;
  readonly uniforms: Uniforms;
  readonly params: readonly [name: string, declared: Param][];
  readonly paramNames: readonly string[];
  private readonly code: string;
  private readonly readsTime: boolean;

  constructor(readonly definition: MaterialDefinition) {
    const owner = `material "${text(definition?.name, 'The name of a material')}"`;
    onlyKeys(
      definition,
      ['name', 'fragment', 'uniforms', 'params', 'margin', 'hardEdged', 'onlyHidden'],
      `The ${owner}`,
    );
    const { fragment, uniforms = {}, params = {}, margin = 0 } = definition;
    this.owner = owner;
    this.uniforms = new Uniforms(uniforms, owner);
    this.params = Object.entries(params);
    this.paramNames = Object.keys(params);
    if (this.params.length > MAX_PARAMS)
      throw new TickstageError(`The ${owner} has more than ${MAX_PARAMS} params. Make some of them uniforms.`);
    for (const name of this.paramNames) {
      checkName(name, `The param "${name}" of ${owner}`);
      if (Object.hasOwn(uniforms, name))
        throw new TickstageError(`The ${owner} has both a param and a uniform "${name}". Rename one.`);
    }
    if (typeof margin === 'string') oneOf(margin, this.paramNames, `The margin of ${owner}`);
    else notNegative(margin, `The margin of ${owner}`);
    this.code = codeOf(text(fragment, `The fragment of ${owner}`), this.uniforms, this.params);
    this.readsTime = readsTime(fragment);
  }

  checkParam(index: number, value: number): number {
    const [name, declared] = this.params[index];
    const isFloat = typeof declared === 'number';
    // The message is built only for a value that is refused.
    if (isFloat ? Number.isFinite(value) : (value & 0xffffff) === value) return value;
    return (isFloat ? finite : colour)(value, `The param "${name}" of ${this.owner}`);
  }

  shading(values: Readonly<Record<string, unknown>>, world: World): Shading {
    const { code, owner, definition } = this;
    const uniformsFor = bindUniforms(values, world);
    return {
      hardEdged: definition.hardEdged,
      hidden: definition.onlyHidden,
      inputs: (lag) => [
        definition.hardEdged,
        definition.onlyHidden,
        code,
        uniformInputs(values, world),
        this.readsTime && secondsOf(world, lag),
      ],
      prepare: (renderer: Renderer) =>
        compiles(renderer, HEAD, code, (problem) => reportShader(world, owner, problem))
          ? { code, uniforms: { ...uniformsFor(renderer), time: secondsOf(world, renderer.lag) } }
          : undefined,
    };
  }
}

class BoundMaterial implements CustomMaterial {
  constructor(
    private readonly shader: Shader,
    private readonly params: readonly number[],
    private readonly uniforms: Readonly<Record<string, unknown>>,
    /** Equal for equal uniforms. */
    private readonly variant: string,
  ) {}

  get name(): string {
    return this.shader.definition.name;
  }

  with(values: Record<string, unknown>): BoundMaterial {
    const { shader } = this;
    const params = [...this.params];
    let { uniforms } = this;
    for (const name in values) {
      const index = shader.paramNames.indexOf(name);
      const value = values[name];
      if (index < 0 && !shader.uniforms.names.includes(name)) {
        const hint = suggest(name, [...shader.paramNames, ...shader.uniforms.names]);
        throw new TickstageError(`The ${shader.owner} has no param or uniform "${name}".${hint}`);
      }
      if (value === undefined) continue;
      if (index >= 0) params[index] = shader.checkParam(index, value as number);
      else uniforms = { ...uniforms, [name]: shader.uniforms.encode(name, value) };
    }
    const named = (_: string, value: { name?: string }): unknown =>
      typeof value.name === 'string' ? value.name : value;
    return new BoundMaterial(
      shader,
      params,
      uniforms,
      uniforms === this.uniforms ? this.variant : JSON.stringify(uniforms, named),
    );
  }

  applyTo(target: object): void {
    const { shader, params } = this;
    const { gfx, world } = open(target, 'A material');
    const { margin = 0 } = shader.definition;
    useShading(gfx, shader, this.variant, () => shader.shading(this.uniforms, world));
    const { extras } = gfx.writer;
    for (let i = 0; i < params.length; i++) extras[Extra.params + i] = params[i];
    extras[Extra.margin] =
      typeof margin === 'number' ? margin : Math.max(0, Math.ceil(params[shader.paramNames.indexOf(margin)]));
  }
}

type None = Record<never, never>;

/** Describes a fragment shader for draws. Give it, or the result of its `with`, to a draw as its `material`. */
export function defineMaterial<const U extends Record<string, Uniform> = None, P extends Record<string, Param> = None>(
  definition: MaterialDefinition<U, P>,
): CustomMaterial<UniformValues<U & P>> {
  const shader = new Shader(definition as Untyped);
  const params = shader.params.map(([, declared], index) =>
    shader.checkParam(index, typeof declared === 'number' ? declared : declared?.color),
  );
  return new BoundMaterial(shader, params, shader.uniforms.defaults, '');
}
