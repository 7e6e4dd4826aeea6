import { DRAWS_PER_ROW, Fit, MODES, Mode, Tilt } from '../draw/draw-list.js';
import { CIRCLE_FRAME, TEXT_FRAME } from '../draw/frames.js';
import { FIRST_FRAME, MIP_LEVELS } from './atlas.js';

// One indexed mesh whose vertices find their draw by gl_VertexID. Instanced quads would be simpler, but rasterise
// three to four times slower where there is no GPU. A page below zero marks a frame that the atlas holds rotated.
export const VERTEX_SHADER = /* glsl */ `
precision highp float;
precision highp int;
uniform highp sampler2D queue, draws, extras, frames, labelFrames;
uniform mat4 projectionMatrix;
uniform vec2 scale, phase, shift, turn, origin;
uniform float lag, zStep, addAlpha;
uniform bool snap;
out vec2 texel;
flat out vec4 rect, colour;
flat out vec3 about, fill;
#ifdef MATERIAL
flat out vec4 params;
flat out vec3 tint;
out vec2 position, screen;
#endif

vec4 entry(highp sampler2D table, int index, int size, int part) {
  return texelFetch(table, ivec2((index % ${DRAWS_PER_ROW}) * size + part, index / ${DRAWS_PER_ROW}), 0);
}

vec2 turned(vec2 v, vec2 by) {
  return vec2(v.x * by.x + v.y * by.y, v.y * by.x - v.x * by.y);
}

vec2 toPixel(vec2 v) {
  return floor(v + ${0.5 + 1 / 512});
}

vec3 rgb(float number) {
  return vec3((ivec3(number) >> ivec3(16, 8, 0)) & 255) / 255.0;
}

void main() {
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  vec2 slot = entry(queue, gl_VertexID >> 2, 1, 0).xy;
  vec4 place = entry(draws, int(slot.x), 3, 0);
  vec4 form = entry(draws, int(slot.x), 3, 1);
  vec4 look = entry(draws, int(slot.x), 3, 2);
  int extra = int(look.z) / ${MODES} - 1;
  vec4 style = vec4(0.0);
  if (extra >= 0) style = entry(extras, extra, 4, 0);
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
#ifdef MATERIAL
  if (frame >= 0 && !repeated) corner += (corner * 2.0 - 1.0) * style.z / rect.zw;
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
  vec2 inRoom = snap ? (at - phase) / scale : place.xy + local + glide;
  if (style.w > 0.0) {
    // Of two things at one pixel, the one whose point on the ground is lower in the room is nearer.
    vec4 tilt = entry(extras, extra, 4, 1);
    float ground = style.w == ${Tilt.upright}.0 ? tilt.z + glide.y : inRoom.y + tilt.x;
    slot.y += (ground + tilt.y * lag) * tilt.w;
  }
  gl_Position = projectionMatrix * vec4(at + shift, (slot.y + 1.0) * zStep - 1.0, 1.0);

  colour = vec4(vec3(1.0 - style.y), 1.0) * look.y;
  fill = rgb(style.x) * style.y * look.y;
  if (int(look.z) % ${MODES} == ${Mode.add}) colour.a *= addAlpha;
#ifdef MATERIAL
  params = entry(extras, extra, 4, 2);
  position = inRoom + origin;
  screen = gl_Position.xy * 0.5 + 0.5;
  tint = rgb(look.x);
#else
  colour.rgb *= rgb(look.x);
#endif
}`;

/** With `MATERIAL`, the code of a `Program` follows it. */
export const FRAGMENT_SHADER = /* glsl */ `
precision highp float;
uniform highp sampler2DArray atlas;
uniform sampler2D labels;
uniform vec2 atlasTexel, labelTexel;
in vec2 texel;
flat in vec4 rect, colour;
flat in vec3 about, fill;
out vec4 result;
#ifdef MATERIAL
flat in vec4 params;
flat in vec3 tint;
in vec2 position, screen;
vec4 material(vec4 color);
#endif
vec2 acrossPixel, downPixel;

// Short of the frame's edge by the inset, filtering reads nothing of its neighbours.
vec2 inFrame(vec2 at, float inset) {
  return rect.xy + clamp(about.z == 1.0 ? mod(at, rect.zw) : at, vec2(inset), rect.zw - inset);
}

vec4 atlasAt(vec2 at, float level) {
  at = inFrame(at, level > 0.0 ? 1.5 * exp2(level) : 0.5);
  if (about.y < 0.0) at = rect.xy + vec2(rect.w + rect.y - at.y, at.x - rect.x);
  return textureLod(atlas, vec3(at * atlasTexel, max(about.y, -1.0 - about.y)), level);
}

vec4 shapeAt(vec2 at) {
#ifndef OPAQUE
  if (about.x == ${TEXT_FRAME}.0) return textureLod(labels, inFrame(at, 0.5) * labelTexel, 0.0);
  if (about.x == ${CIRCLE_FRAME}.0) {
    float radius = length(at - 1.0);
    float pixel = max((abs(dot(at - 1.0, acrossPixel)) + abs(dot(at - 1.0, downPixel))) / max(radius, 1e-6), 1e-6);
    float outsideHole = about.z > 0.0 ? clamp((radius - about.z) / pixel + 0.5, 0.0, 1.0) : 1.0;
    return vec4(clamp((1.0 - radius) / pixel + 0.5, 0.0, 1.0) * outsideHole);
  }
#endif
#ifdef SMOOTH
  // Four samples of a finer mipmap than usual, because a coarse one would bring in the neighbours.
  float texels = max(length(acrossPixel), length(downPixel));
  if (texels > 1.01) {
    float level = floor(clamp(log2(min(texels / 2.0, min(rect.z, rect.w) / 3.0)) + 0.01, 0.0, ${MIP_LEVELS}.0));
    float spread = min(texels - 1.0, 1.0) / 4.0;
    vec2 a = (acrossPixel + downPixel) * spread, b = (acrossPixel - downPixel) * spread;
    return (atlasAt(at + a, level) + atlasAt(at - a, level) + atlasAt(at + b, level) + atlasAt(at - b, level)) / 4.0;
  }
#endif
  return atlasAt(at, 0.0);
}

void main() {
  acrossPixel = dFdx(texel);
  downPixel = dFdy(texel);
  result = shapeAt(texel);
#ifdef MATERIAL
  result = material(result);
#endif
  result = result * colour + vec4(fill * result.a, 0.0);
#ifdef OPAQUE
  if (result.a < 0.5) discard;
#endif
}
`;

export const LIGHT_CODE = 'uniform sampler2D light;vec4 material(vec4 c){return texture(light,screen);}';
