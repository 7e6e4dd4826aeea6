import { TickstageError } from '../base/errors.js';
import { type CustomMaterial, defineMaterial } from './material.js';

/** A line around a sprite's shape: white and 1 texel wide by default, and at most 8. */
export const outline: CustomMaterial<{ color: number; width: number }> = /* @__PURE__ */ defineMaterial({
  name: 'outline',
  params: { color: { color: 0xffffff }, width: 1 },
  margin: 'width',
  hardEdged: true,
  fragment: /* glsl */ `
    vec4 shade(vec4 own) {
      if (own.a == 1.0) return own;
      float reach = floor(min(width, 8.0)), near = 0.0;
      for (float y = -reach; y <= reach; y++) {
        for (float x = -reach; x <= reach; x++) {
          if (reach > 0.0 && x * x + y * y < reach * (reach + 0.75)) near = max(near, spriteAt(texel + vec2(x, y)).a);
        }
      }
      float alpha = own.a + near * (1.0 - own.a);
      return vec4(mix(color, own.rgb, own.a / max(alpha, 1e-6)), alpha);
    }`,
});

/**
 * Burns a sprite away as `amount` goes from 0 to 1. What is about to go has the colour `edge`, for `edgeWidth` of the
 * way. `grain` is the size of the holes, in texels.
 */
export const dissolve: CustomMaterial<{ amount: number; edge: number; edgeWidth: number; grain: number }> =
  /* @__PURE__ */ defineMaterial({
    name: 'dissolve',
    params: { amount: 0, edge: { color: 0xffa030 }, edgeWidth: 0.15, grain: 4 },
    hardEdged: true,
    fragment: /* glsl */ `
    float hash(vec2 cell) {
      highp uvec2 bits = uvec2(ivec2(cell) + 977) * uvec2(1597334673u, 3812015801u);
      return float(((bits.x ^ bits.y) * 1597334673u) >> 8) / 16777216.0;
    }
    float noise(vec2 at) {
      vec2 cell = floor(at), part = smoothstep(0.0, 1.0, at - cell), one = vec2(1.0, 0.0);
      return mix(mix(hash(cell), hash(cell + one), part.x), mix(hash(cell + one.yx), hash(cell + 1.0), part.x), part.y);
    }
    vec4 shade(vec4 color) {
      // A shape has no texels to speak of.
      vec2 at = size.x > 2.0 ? floor(texel) + 0.5 : floor(uv * 16.0) + 0.5;
      float left = mix(noise(at / max(grain, 0.01)), hash(at), 0.2) - mix(-edgeWidth, 1.0, amount);
      if (left < 0.0) return vec4(0.0);
      return left < edgeWidth ? vec4(mix(edge, vec3(1.0), 0.6 * step(left, edgeWidth / 3.0)), color.a) : color;
    }`,
  });

/** Shows the parts of a draw that something hides, in one colour. Draw the sprite as usual first. */
export const silhouette: CustomMaterial<{ color: number; alpha: number }> = /* @__PURE__ */ defineMaterial({
  name: 'silhouette',
  params: { color: { color: 0xffffff }, alpha: 0.5 },
  onlyHidden: true,
  fragment: 'vec4 shade(vec4 own) { return vec4(color, own.a * alpha); }',
});

/**
 * Replaces each colour of `from` by the one at its place in a palette. The parameter `palette` counts from 1, which
 * is the default. 0 is the sprite's own colours, and a fraction blends two palettes.
 */
export function paletteSwap(
  from: readonly number[],
  ...palettes: (readonly number[])[]
): CustomMaterial<{ palette: number }> {
  if (!(from?.length > 0) || palettes.length === 0 || palettes.some((each) => each?.length !== from.length)) {
    throw new TickstageError('paletteSwap needs an array of colours, and then one or more arrays of the same length.');
  }
  return defineMaterial({
    name: 'paletteSwap',
    uniforms: { colors: { colors: [from, ...palettes].flat() } },
    params: { palette: 1 },
    hardEdged: true,
    fragment: /* glsl */ `
      vec4 shade(vec4 color) {
        vec3 own = spriteAt(texel).rgb;
        float at = clamp(palette, 0.0, ${palettes.length}.0);
        for (int i = 0; i < ${from.length}; i++) {
          // Filtering and half-clear texels round a colour a little.
          if (distance(own, colors[i]) * color.a > 1.5 / 255.0) continue;
          return vec4(mix(colors[int(at) * ${from.length} + i], colors[int(ceil(at)) * ${from.length} + i], fract(at)) * tint, color.a);
        }
        return color;
      }`,
  });
}
