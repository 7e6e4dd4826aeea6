import { DRAWS_PER_ROW, Fit } from '../draw/draw-list.js';
import { CIRCLE_FRAME, TEXT_FRAME } from '../draw/frames.js';
import { BLENDS } from '../draw/gfx.js';
import { FIRST_FRAME } from './atlas.js';

// One indexed mesh whose vertices find their draw by gl_VertexID. Instanced quads would be simpler, but rasterise
// three to four times slower where there is no GPU. A page below zero marks a frame that the atlas holds rotated.
export const VERTEX_SHADER = /* glsl */ `
precision highp float;
precision highp int;
uniform highp sampler2D queue, draws, frames, labelFrames;
uniform mat4 projectionMatrix;
uniform vec2 scale, phase, shift, turn;
uniform float lag, zStep, addAlpha;
uniform bool snap;
out vec2 texel;
flat out vec4 rect, colour;
flat out vec3 about;

vec4 entry(highp sampler2D table, int index, int size, int part) {
  return texelFetch(table, ivec2((index % ${DRAWS_PER_ROW}) * size + part, index / ${DRAWS_PER_ROW}), 0);
}

vec2 turned(vec2 v, vec2 by) {
  return vec2(v.x * by.x + v.y * by.y, v.y * by.x - v.x * by.y);
}

vec2 toPixel(vec2 v) {
  return floor(v + ${0.5 + 1 / 512});
}

void main() {
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  vec2 slot = entry(queue, gl_VertexID >> 2, 1, 0).xy;
  vec4 place = entry(draws, int(slot.x), 3, 0);
  vec4 form = entry(draws, int(slot.x), 3, 1);
  vec4 look = entry(draws, int(slot.x), 3, 2);
  int frame = int(form.w);
  rect = entry(frames, frame - (${FIRST_FRAME}), 2, 0);
  vec4 fit = entry(frames, frame - (${FIRST_FRAME}), 2, 1);
  bool joined = look.w == ${Fit.joined}.0;
  bool repeated = look.w == ${Fit.repeated}.0;
#ifndef OPAQUE
  if (frame == ${TEXT_FRAME}) {
    rect = entry(labelFrames, int(look.w), 2, 0);
    fit = entry(labelFrames, int(look.w), 2, 1);
  } else if (frame == ${CIRCLE_FRAME}) {
    rect.zw = vec2(2.0);
    fit.xy = vec2(-1.0);
  }
  if (frame <= ${CIRCLE_FRAME}) joined = repeated = false;
#endif
  texel = corner * rect.zw * (repeated ? form.xy : vec2(1.0));
  about = vec3(frame, fit.z, frame == ${CIRCLE_FRAME} ? look.w : float(repeated));

  vec2 local = (fit.xy + corner * rect.zw) * fit.w * form.xy;
  bool upright = mod(form.z, 90.0) == 0.0;
  if (form.z != 0.0) {
    vec2 by = vec2(cos(radians(form.z)), sin(radians(form.z)));
    local = turned(local, upright ? round(by) : by);
  }
  vec2 glide = place.zw * lag;
  vec2 at;
  if (!snap) {
    at = turned(place.xy + local + glide, turn) * scale + phase;
  } else if (upright && (joined || (frame > ${CIRCLE_FRAME} && place == vec4(floor(place.xy), 0.0, 0.0)))) {
    // What stands on the grid may have neighbours, so each corner goes to its own nearest pixel.
    at = toPixel((place.xy + local + glide) * scale + phase);
  } else {
    at = toPixel((place.xy + glide) * scale + phase) + (upright ? toPixel(local * scale) : local * scale);
  }
  gl_Position = projectionMatrix * vec4(at + shift, (slot.y + 1.0) * zStep - 1.0, 1.0);

  int tint = int(look.x);
  colour = vec4(vec3(tint >> 16, (tint >> 8) & 255, tint & 255) / 255.0, 1.0) * look.y;
  if (look.z == ${BLENDS.indexOf('add')}.0) colour.a *= addAlpha;
  if (fit.z < 0.0) {
    texel = vec2(rect.w - texel.y, texel.x);
    rect = rect.xywz;
    about.y = -1.0 - fit.z;
  }
}`;

export const FRAGMENT_SHADER = /* glsl */ `
precision highp float;
uniform highp sampler2DArray atlas;
uniform sampler2D labels;
uniform vec2 atlasTexel, labelTexel;
in vec2 texel;
flat in vec4 rect, colour;
flat in vec3 about;
out vec4 result;

void main() {
  // Half a texel short of the frame's edge, filtering reads nothing of its neighbours.
  vec2 at = rect.xy + clamp(about.z == 1.0 ? mod(texel, rect.zw) : texel, vec2(0.5), rect.zw - 0.5);
#ifdef OPAQUE
  result = textureLod(atlas, vec3(at * atlasTexel, about.y), 0.0) * colour;
  if (result.a < 0.5) discard;
#else
  float radius = length(texel - 1.0);
  float pixel = max(fwidth(radius), 1e-6);
  if (about.x > ${CIRCLE_FRAME}.0) {
    result = textureLod(atlas, vec3(at * atlasTexel, about.y), 0.0);
  } else if (about.x == ${TEXT_FRAME}.0) {
    result = textureLod(labels, at * labelTexel, 0.0);
  } else {
    float outsideHole = about.z > 0.0 ? clamp((radius - about.z) / pixel + 0.5, 0.0, 1.0) : 1.0;
    result = vec4(clamp((1.0 - radius) / pixel + 0.5, 0.0, 1.0) * outsideHole);
  }
  result *= colour;
#endif
}`;
