import type { Plugin } from '../api/plugin.js';
import type { Surface } from './surface-types.js';

/**
 * A uniform, declared by its default. In GLSL a number is a `float`, a boolean a `bool`, two to four numbers a `vec2` to
 * `vec4`, `{ color }` a `vec3`, `{ colors }` an array of them, and `{ surface }` a function `vec4 NAME(vec2 uv)`.
 */
export type Uniform =
  | number
  | boolean
  | readonly [number, number]
  | readonly [number, number, number]
  | readonly [number, number, number, number]
  | { readonly color: number }
  | { readonly colors: readonly number[] }
  | { readonly surface: Plugin<Surface> };

/** As many numbers as its default has. */
type Vector<Default> = { readonly [Index in keyof Default]: number };

/** What `with` takes for each of some declared uniforms or parameters. */
export type UniformValues<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends number | { color: number }
    ? number
    : Declared[Name] extends boolean
      ? boolean
      : Declared[Name] extends { colors: readonly number[] }
        ? readonly number[]
        : Declared[Name] extends { surface: unknown }
          ? Plugin<Surface>
          : Vector<Declared[Name]>;
};
