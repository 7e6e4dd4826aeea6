import { DataTexture, FloatType, RGFormat } from 'three';

/** Directions in which a light notes what it meets. At 160 pixels from it, they are a pixel apart. */
export const ANGLES = 1024;
/** Two numbers for each direction, and two about the light. */
const ROW_LENGTH = (ANGLES + 1) * 2;
const NOTHING = 1e6;
const STEP = (2 * Math.PI) / ANGLES;
const COSINES = /* @__PURE__ */ Float64Array.from({ length: ANGLES }, (_, i) => Math.cos((i + 0.5) * STEP));
const SINES = /* @__PURE__ */ Float64Array.from({ length: ANGLES }, (_, i) => Math.sin((i + 0.5) * STEP));

export const NUMBERS_PER_EDGE = 6;

/** What is around one light, in its own frame: its radius is 1, and it points along x. */
export interface Surroundings {
  /** For each edge, clockwise around its shape: x1, y1, x2, y2, and from there to where it was a step ago. */
  readonly edges: readonly number[];
  /** Half the angle over which a shadow's edge fades, in radians. */
  readonly blur: number;
  /** How far light goes into a solid. */
  readonly penetration: number;
}

/** Notes the nearest crossing in each direction: with `leaves`, of those edges by which a ray leaves what it entered. */
function trace(edges: readonly number[], lag: number, leaves: boolean, row: Float32Array): void {
  for (let at = 0; at < edges.length; at += NUMBERS_PER_EDGE) {
    const [x, y] = [edges[at] + edges[at + 4] * lag, edges[at + 1] + edges[at + 5] * lag];
    const [dx, dy] = [edges[at + 2] - edges[at], edges[at + 3] - edges[at + 1]];
    const cross = x * dy - y * dx;
    if (leaves ? cross <= 0 : cross >= 0) continue;
    const [first, second] = [Math.atan2(y, x) / STEP - 0.5, Math.atan2(y + dy, x + dx) / STEP - 0.5];
    const [from, to] = leaves ? [first, second] : [second, first];
    for (let angle = Math.ceil(from), last = to < from - ANGLES / 4 ? to + ANGLES : to; angle <= last; angle++) {
      const i = angle & (ANGLES - 1);
      const distance = cross / (COSINES[i] * dy - SINES[i] * dx);
      if (!leaves) row[i * 2] = Math.min(row[i * 2], distance);
      else if (distance > row[i * 2] - 1e-6) row[i * 2 + 1] = Math.min(row[i * 2 + 1], distance);
    }
  }
}

/**
 * For each light with shadows, a row of a texture: in each direction, where its light first enters a solid and where it
 * leaves that. With these all lights draw in one call, where a shadow pass would take two for each.
 */
export class ShadowMaps {
  texture: DataTexture | null = null;
  private data = new Float32Array(0);
  private traced: { lights: readonly Surroundings[]; count: number; lag: number } | undefined;

  update(lights: readonly Surroundings[], lag: number): void {
    const { traced } = this;
    if (lights.length === 0 || (traced?.lights === lights && traced.count === lights.length && traced.lag === lag))
      return;
    this.traced = { lights, count: lights.length, lag };
    if (!this.texture || this.data.length < lights.length * ROW_LENGTH) {
      const rows = 2 ** Math.ceil(Math.log2(lights.length));
      this.dispose();
      this.data = new Float32Array(rows * ROW_LENGTH);
      this.texture = new DataTexture(this.data, ANGLES + 1, rows, RGFormat, FloatType);
    }
    lights.forEach(({ edges, blur, penetration }, index) => {
      const row = this.data.subarray(index * ROW_LENGTH, (index + 1) * ROW_LENGTH).fill(NOTHING);
      trace(edges, lag, false, row);
      trace(edges, lag, true, row);
      row.set([Math.max(1, blur / STEP), penetration], ANGLES * 2);
    });
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture?.dispose();
  }
}

/** The material of every light. Its parameters: half its cone, its intensity and falloff, and its row or −1. */
export const LIGHT_SHADER = /* glsl */ `
uniform highp sampler2D shadowMaps;

float unshaded(float radius, float angle, int row) {
  vec2 settings = texelFetch(shadowMaps, ivec2(${ANGLES}, row), 0).xy;
  float middle = angle / ${STEP} - 0.5;
  float pixel = length(acrossPixel);
  vec2 sum = vec2(0.0);
  for (float i = ceil(middle - settings.x); i < middle + settings.x; i++) {
    vec2 solid = texelFetch(shadowMaps, ivec2(int(i) & ${ANGLES - 1}, row), 0).xy;
    float lit = clamp((solid.y - radius) / pixel + 0.5, 0.0, 1.0) * (1.0 - smoothstep(0.0, max(settings.y, pixel), radius - solid.x));
    sum += vec2(lit, 1.0) * (settings.x - abs(i - middle));
  }
  return sum.x / sum.y;
}

vec4 material(vec4 shape) {
  vec2 away = texel - 1.0;
  float squared = dot(away, away);
  if (squared >= 1.0) return vec4(0.0);
  float angle = atan(away.y, away.x + 1e-9);
  float light = pow(1.0 - squared, params.z) * params.y;
  if (params.x < 3.14) light *= 1.0 - smoothstep(params.x * 0.6, params.x, abs(angle));
  if (params.w >= 0.0 && light > 0.0) light *= unshaded(sqrt(squared), angle, int(params.w));
  return vec4(tint, 1.0) * light;
}`;
