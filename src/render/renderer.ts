import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LinearSRGBColorSpace,
  Mesh,
  OrthographicCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { TickstageError } from '../base/errors.js';
import { type DrawList, type DrawView, FLOATS_PER_DRAW } from '../draw/draw-list.js';
import type { Frame } from '../draw/frames.js';
import { Atlas, type Pixels } from './atlas.js';
import { FloatTable } from './float-table.js';
import { LABEL_TEXELS, Labels } from './labels.js';
import { createMaterials } from './materials.js';
import { Planner, type Run } from './plan.js';
import { project } from './projection.js';

export interface RendererOptions {
  readonly pixelArt: boolean;
  readonly transparent: boolean;
  /** Keep the picture after it is shown, so that it can be read at any time. */
  readonly keepsPicture: boolean;
}

const QUAD = [0, 1, 2, 2, 1, 3];

function createContext(
  canvas: HTMLCanvasElement,
  { transparent, keepsPicture }: RendererOptions,
): WebGL2RenderingContext {
  const context = canvas.getContext('webgl2', {
    alpha: transparent,
    antialias: false,
    preserveDrawingBuffer: keepsPicture,
  });
  if (context) return context;
  throw new TickstageError(
    'This browser gives no WebGL 2, which Tickstage draws with. Turn on hardware acceleration, or update the browser.',
  );
}

function atlasUniforms({ table, texture }: Atlas): Record<'frames' | 'atlas' | 'atlasTexel', { value: unknown }> {
  const { width, height } = texture.image;
  return { frames: table.uniform, atlas: { value: texture }, atlasTexel: { value: [1 / width, 1 / height] } };
}

/** Turns a draw list into pixels. */
export class Renderer {
  drawCalls = 0;
  readonly labels: Labels;
  private readonly three: WebGLRenderer;
  private atlas: Atlas;
  private readonly planner: Planner;
  private readonly draws = new FloatTable(FLOATS_PER_DRAW);
  private readonly queue = new FloatTable(2);
  /** Its units are the canvas's pixels, and z runs from −1 at the back to 0. */
  private readonly camera = new OrthographicCamera(0, 1, 0, 1, 0, 1);
  private readonly scene = new Scene();
  private readonly mesh: Mesh<BufferGeometry, ReturnType<typeof createMaterials>>;
  private readonly uniforms;
  private readonly background = new Color();
  private runs: Run[][] = [];
  private uploadedVersion = -1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly list: DrawList,
    images: ReadonlyMap<string, Pixels>,
    private readonly options: RendererOptions,
  ) {
    this.three = new WebGLRenderer({ canvas, context: createContext(canvas, options) });
    // Colours pass through as they are: a 2D picture is not lit, and must come out as its images went in.
    this.three.outputColorSpace = LinearSRGBColorSpace;
    this.three.autoClear = false;
    this.three.sortObjects = false;
    try {
      this.atlas = this.pack(images, list.frames);
    } catch (error) {
      this.releaseContext();
      throw error;
    }
    this.labels = new Labels(this.three);
    this.planner = new Planner(!options.transparent);
    this.uniforms = {
      queue: this.queue.uniform,
      draws: this.draws.uniform,
      ...atlasUniforms(this.atlas),
      labelFrames: this.labels.table.uniform,
      labels: this.labels.uniform,
      labelTexel: { value: [1 / LABEL_TEXELS, 1 / LABEL_TEXELS] },
      addAlpha: { value: options.transparent ? 1 : 0 },
      zStep: { value: 0 },
      lag: { value: 0 },
      snap: { value: false },
      turn: { value: [1, 0] },
      scale: { value: [1, 1] },
      phase: { value: [0, 0] },
      shift: { value: [0, 0] },
    };
    this.mesh = new Mesh(new BufferGeometry(), createMaterials(this.uniforms));
    this.mesh.frustumCulled = false;
    this.scene.add(this.mesh);
  }

  pack(images: ReadonlyMap<string, Pixels>, frames: readonly Frame[]): Atlas {
    const atlas = new Atlas(images, this.three.capabilities.maxTextureSize, !this.options.pixelArt);
    atlas.learn(frames);
    return atlas;
  }

  /** Draws from another atlas from now on. */
  use(atlas: Atlas): void {
    this.atlas.dispose();
    this.atlas = atlas;
    Object.assign(this.uniforms, atlasUniforms(atlas));
    for (const material of this.mesh.material) material.dispose();
    this.mesh.material = createMaterials(this.uniforms);
    this.uploadedVersion = -1;
  }

  resize(width: number, height: number): void {
    this.three.setSize(width, height, false);
    this.camera.right = width;
    this.camera.bottom = height;
    this.camera.updateProjectionMatrix();
    this.repaintText();
  }

  repaintText(): void {
    this.labels.reset();
    this.uploadedVersion = -1;
  }

  /** `lag` is how far to go back toward the step before, from 0 to 1. Only a new list is uploaded. */
  render(lag: number): void {
    const { three, list, canvas } = this;
    if (three.getContext().isContextLost()) return;
    if (list.version !== this.uploadedVersion) this.upload();
    this.drawCalls = 0;
    this.uniforms.lag.value = lag;
    this.background.setHex(list.background ?? 0, LinearSRGBColorSpace);
    three.setClearColor(this.background, this.options.transparent && list.background === null ? 0 : 1);
    three.setScissorTest(false);
    three.clear();
    three.setScissorTest(true);
    const pixels: [number, number] = [canvas.width / list.width, canvas.height / list.height];
    list.views.forEach((view, index) => {
      this.clip(view, pixels);
      // A camera that lies over another hides it.
      if (view.sorted && list.views[index - 1]?.sorted) three.clear();
      if (this.runs[index].length > 0) this.renderView(view, this.runs[index], lag, pixels);
    });
  }

  dispose(): void {
    for (const each of [this.atlas, this.labels, this.draws, this.queue, this.mesh.geometry, ...this.mesh.material]) {
      each.dispose();
    }
    this.releaseContext();
  }

  private upload(): void {
    const { list, atlas } = this;
    const queue = this.queue.reserve(list.count);
    atlas.learn(list.frames);
    this.labels.prepare(list, this.canvas.height / list.height);
    this.runs = this.planner.plan(list, atlas.hardEdged, queue);
    this.queue.upload(queue);
    this.draws.upload(list.data);
    this.uniforms.zStep.value = 1 / (list.count + 1);
    this.uploadedVersion = list.version;
    if ((this.mesh.geometry.index?.count ?? 0) >= list.count * QUAD.length) return;
    const indices = new Uint32Array(list.depths.length * QUAD.length).map(
      (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6],
    );
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  }

  private clip({ viewport: { x, y, width, height } }: DrawView, [across, down]: [number, number]): void {
    const [left, right] = [Math.round(x * across), Math.round((x + width) * across)];
    const [top, bottom] = [Math.round(y * down), Math.round((y + height) * down)];
    this.three.setScissor(left, this.canvas.height - bottom, right - left, bottom - top);
  }

  private renderView(view: DrawView, runs: readonly Run[], lag: number, pixels: [number, number]): void {
    const { uniforms, three } = this;
    const { geometry } = this.mesh;
    const projection = project(view, lag, pixels, this.options.pixelArt || !view.sorted);
    uniforms.snap.value = projection.snap;
    for (const key of ['turn', 'scale', 'phase', 'shift'] as const) uniforms[key].value = projection[key];
    geometry.clearGroups();
    for (const { start, count, material } of runs)
      geometry.addGroup(start * QUAD.length, count * QUAD.length, material);
    three.render(this.scene, this.camera);
    this.drawCalls += three.info.render.calls;
  }

  /** Browsers allow only a few contexts, and would hold this one until they collect the canvas. */
  private releaseContext(): void {
    this.three.dispose();
    if (!this.three.getContext().isContextLost()) this.three.forceContextLoss();
  }
}
