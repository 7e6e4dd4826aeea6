import { type CustomPass, definePass, type PassStage } from './pass.js';

/** The blur reaches this many of its texels, so its pictures are as coarse as the radius allows. */
const BLUR_TEXELS = 8;

function bloomStage(fragment: string): PassStage<{ radius: number }> {
  return { fragment, resolution: ({ radius }) => BLUR_TEXELS / Math.max(1, radius) };
}

function blur(along: string): string {
  return /* glsl */ `
    vec4 shade(vec4 color) {
      vec4 sum = vec4(0.0);
      for (float i = -${BLUR_TEXELS}.0; i <= ${BLUR_TEXELS}.0; i++) {
        // A narrow bell on a wide one: a bright core with a long tail.
        float weight = exp(-i * i / 3.0) + 0.6 * exp(-i * i / 24.0);
        sum += vec4(previousAt(uv + ${along} * i * texelSize).rgb, 1.0) * weight;
      }
      return sum / sum.a;
    }`;
}

function defineBloom(): typeof bloom {
  return definePass({
    name: 'bloom',
    uniforms: { threshold: 0.7, strength: 1, radius: 16 },
    stages: [
      bloomStage(/* glsl */ `
        vec4 shade(vec4 color) {
          vec3 sum = vec3(0.0);
          for (int i = 0; i < 16; i++) {
            vec3 found = pictureAt(uv + (vec2(i & 3, i >> 2) - 1.5) / 4.0 * texelSize).rgb;
            sum += found * smoothstep(threshold, threshold + 0.2, max(found.r, max(found.g, found.b)));
          }
          return vec4(sum / 16.0, 1.0);
        }`),
      bloomStage(blur('vec2(1.0, 0.0)')),
      bloomStage(blur('vec2(0.0, 1.0)')),
    ],
    fragment: /* glsl */ `
      vec4 shade(vec4 color) {
        vec3 glow = clamp(previousAt(uv).rgb * strength, 0.0, 1.0);
        // Screened, so that what is bright keeps its hue.
        return color + vec4(glow, max(glow.r, max(glow.g, glow.b))) * (1.0 - color);
      }`,
  });
}

/**
 * Makes what is bright glow. `threshold`, 0.7 by default, is the brightest channel at which that begins. `strength` is 1
 * by default, and `radius` 16 pixels of the game. It takes four draw calls.
 */
export const bloom: CustomPass<{ threshold: number; strength: number; radius: number }> = /* @__PURE__ */ defineBloom();

/**
 * Changes colours, in this order: `brightness`, `contrast` and `saturation` are factors that are 1 by default, `tint`
 * multiplies, and `lift` is the colour that black becomes.
 */
export const grading: CustomPass<{
  brightness: number;
  contrast: number;
  saturation: number;
  tint: number;
  lift: number;
}> = /* @__PURE__ */ definePass({
  name: 'grading',
  uniforms: { brightness: 1, contrast: 1, saturation: 1, tint: { color: 0xffffff }, lift: { color: 0 } },
  fragment: /* glsl */ `
    vec4 shade(vec4 color) {
      vec3 graded = (color.rgb / max(color.a, 1e-6) * brightness - 0.5) * contrast + 0.5;
      graded = clamp(mix(vec3(dot(graded, vec3(0.2126, 0.7152, 0.0722))), graded, saturation), 0.0, 1.0) * tint;
      return vec4(mix(lift, vec3(1.0), graded), 1.0) * color.a;
    }`,
});

/**
 * Fades the picture toward its corners, where `strength` of it is `color`: 0.6 and black by default. `inner`, 0.4 by
 * default, is the part of the way there that stays as it is.
 */
export const vignette: CustomPass<{ strength: number; inner: number; color: number }> = /* @__PURE__ */ definePass({
  name: 'vignette',
  uniforms: { strength: 0.6, inner: 0.4, color: { color: 0 } },
  fragment: /* glsl */ `
    vec4 shade(vec4 own) {
      float fade = smoothstep(min(inner, 0.999), 1.0, length(uv - 0.5) * sqrt(2.0));
      return vec4(mix(own.rgb, color * own.a, clamp(fade * strength, 0.0, 1.0)), own.a);
    }`,
});
