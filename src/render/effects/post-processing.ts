import { BufferGeometry, GLSL3, Mesh, NoBlending, OrthographicCamera, RawShaderMaterial } from 'three';
import { Mode } from '../../draw/draw-list.js';
import type { Program } from '../../draw/shading.js';
import type { Renderer } from '../renderer.js';

/** One draw over a whole picture. Its code follows `STAGE_SHADER`. */
export interface Stage extends Program {
  /** Its texels to a pixel of the game. Without it, it has the canvas's pixels. */
  readonly resolution?: number;
}

const VERTEX_SHADER = /* glsl */ `
out vec2 uv;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  uv = vec2(corner.x, 1.0 - corner.y);
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}`;

export const STAGE_SHADER = /* glsl */ `
precision highp float;
uniform sampler2D picture, previous;
uniform vec2 size, texelSize;
uniform float time;
in vec2 uv;
out vec4 result;
vec4 pictureAt(vec2 at) { return textureLod(picture, vec2(at.x, 1.0 - at.y), 0.0); }
vec4 previousAt(vec2 at) { return textureLod(previous, vec2(at.x, 1.0 - at.y), 0.0); }
vec4 shade(vec4 color);
void main() { result = shade(pictureAt(uv)); }
`;

/** The vertex shader needs none, but Three.js does. */
const CAMERA = new OrthographicCamera();

/** One triangle that covers its target. */
class Cover extends Mesh<BufferGeometry, RawShaderMaterial> {
  constructor(code: string) {
    const shaders = { vertexShader: VERTEX_SHADER, fragmentShader: STAGE_SHADER + code, glslVersion: GLSL3 };
    super(
      new BufferGeometry().setIndex([0, 1, 2]),
      new RawShaderMaterial({ ...shaders, blending: NoBlending, depthTest: false }),
    );
    this.frustumCulled = false;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

/** Draws a camera's view into a target, and that through each pass's stages onto the canvas. Its text comes last. */
export function drawThrough(renderer: Renderer, index: number, passes: readonly (readonly Stage[])[]): void {
  const { list, three, resources } = renderer;
  const view = list.views[index];
  const area = renderer.areaOf(view);
  if (passes.length === 0) {
    renderer.drawView(index, null, area);
    return;
  }
  let picture = renderer.target(`scene ${index}`, view, Infinity, true);
  renderer.bind(picture, area);
  renderer.clear(list.background);
  // Only the first camera lets `preDraw` show through.
  if (index === 1) renderer.drawView(0, picture, area);
  let hasText = false;
  renderer.drawView(index, picture, area, ({ isText }) => {
    hasText ||= isText;
    return !isText;
  });
  // For the depth of what hides text. The last stage covers the colours.
  if (hasText) renderer.drawView(index, null, area, ({ mode }) => mode === Mode.opaque);

  passes.forEach((stages, pass) => {
    let previous = picture;
    stages.forEach((stage, number) => {
      const endsPass = number === stages.length - 1;
      const key = endsPass ? `picture ${index} ${pass % 2}` : `stage ${index} ${pass} ${number}`;
      const target = endsPass && pass === passes.length - 1 ? null : renderer.target(key, view, stage.resolution);
      const [width, height] = target ? [target.width, target.height] : [area[2], area[3]];
      const cover = resources.get(stage.code, () => new Cover(stage.code));
      const { uniforms } = cover.material;
      const values = {
        ...stage.uniforms,
        picture: picture.texture,
        previous: previous.texture,
        size: [view.viewport.width, view.viewport.height],
        texelSize: [1 / width, 1 / height],
      };
      for (const [name, value] of Object.entries(values)) uniforms[name] = { value };
      renderer.bind(target, area);
      three.render(cover, CAMERA);
      previous = target ?? previous;
    });
    picture = previous;
  });
  if (hasText) renderer.drawView(index, null, area, ({ isText }) => isText);
}
