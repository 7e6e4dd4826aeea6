import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LinearSRGBColorSpace,
  Mesh,
  OrthographicCamera,
  type RawShaderMaterial,
  Scene,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { TickstageError } from '../base/errors.js';
import { type DrawList, type DrawView, FLOATS_PER_DRAW, FLOATS_PER_EXTRAS, Mode } from '../draw/draw-list.js';
import type { Frame } from '../draw/frames.js';
import type { Program } from '../draw/shading.js';
import { Atlas, type Pixels } from './atlas.js';
import { FloatTable } from './float-table.js';
import { LABEL_TEXELS, Labels } from './labels.js';
import { Materials } from './materials.js';
import { Planner, type Run } from './plan.js';
import { project } from './projection.js';
import { Resources } from './resources.js';
import { LIGHT_CODE } from './shaders.js';

export interface RendererOptions {
  readonly pixelArt: boolean;
  readonly transparent: boolean;
  /** Keep the picture after it is shown, so that it can be read at any time. */
  readonly keepsPicture: boolean;
}

/** Whole pixels of the canvas, from its top left corner. */
export type Area = readonly [left: number, top: number, width: number, height: number];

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

/** Turns a draw list into pixels. */
export class Renderer {
  /** How far the frame being drawn is behind the latest step, from 0 to 1. */
  lag = 0;
  /** What the last frame needed and the atlas lacks. That frame was not drawn, so the one before still shows. */
  missing: Frame[] = [];
  readonly materials: Materials;
  readonly labels: Labels;
  readonly resources = new Resources();
  readonly three: WebGLRenderer;
  private atlas: Atlas;
  private readonly planner: Planner;
  private readonly draws = new FloatTable(FLOATS_PER_DRAW);
  private readonly extras = new FloatTable(FLOATS_PER_EXTRAS);
  private readonly queue = new FloatTable(2);
  /** Its units are the canvas's pixels, and z runs from −1 at the back to 0. */
  private readonly camera = new OrthographicCamera(0, 1, 0, 1, 0, 1);
  private readonly scene = new Scene();
  private readonly mesh = new Mesh<BufferGeometry, RawShaderMaterial[]>(new BufferGeometry(), []);
  private readonly uniforms;
  private readonly background = new Color();
  /** What is on the GPU: the game's list, or for a moment a surface's. Without it, the picture must be drawn again. */
  uploaded?: { list: DrawList; version: number; pixels: [number, number]; runs: Run[][] };
  private programs: (Program | undefined)[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    readonly list: DrawList,
    images: ReadonlyMap<string, Pixels>,
    readonly options: RendererOptions,
  ) {
    this.three = new WebGLRenderer({ canvas, context: createContext(canvas, options) });
    // Colours pass through as they are: a 2D picture is not lit, and must come out as its images went in.
    this.three.outputColorSpace = LinearSRGBColorSpace;
    this.three.autoClear = false;
    this.three.sortObjects = false;
    this.three.info.autoReset = false;
    canvas.addEventListener('webglcontextlost', () => this.resources.forget());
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
      extras: this.extras.uniform,
      frames: { value: null as unknown },
      atlas: { value: null as unknown },
      atlasTexel: { value: [1, 1] },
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
      origin: { value: [0, 0] },
    };
    this.materials = new Materials(this.uniforms, !options.pixelArt);
    // Runs may share a material, and not its values.
    this.mesh.onBeforeRender = (_three, _scene, _camera, _geometry, material, group) => {
      const { program } = group as { program?: Program };
      for (const name in program?.uniforms) {
        (material as RawShaderMaterial).uniforms[name].value = program.uniforms[name];
        (material as RawShaderMaterial).uniformsNeedUpdate = true;
      }
    };
    this.mesh.frustumCulled = false;
    this.scene.add(this.mesh);
  }

  get drawCalls(): number {
    return this.three.info.render.calls;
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
    this.missing = [];
    this.uploaded = undefined;
  }

  resize(width: number, height: number): void {
    this.three.setSize(width, height, false);
    this.repaintText();
  }

  repaintText(): void {
    this.labels.reset();
    this.uploaded = undefined;
  }

  /** `lag` is how far to go back toward the step before, from 0 to 1. Only a new list is uploaded. */
  render(lag: number): void {
    const { three, list, canvas } = this;
    this.missing = [];
    if (three.getContext().isContextLost()) return;
    three.info.reset();
    this.lag = lag;
    this.load(list, [canvas.width / list.width, canvas.height / list.height]);
    if (this.missing.length > 0) return;
    this.bind(null, [0, 0, canvas.width, canvas.height]);
    this.clear(list.background);
    list.views.forEach((view, index) => {
      const area = this.areaOf(view);
      // A camera that lies over another hides it.
      if (view.sorted && list.views[index - 1]?.sorted) {
        this.bind(null, area);
        this.clear(list.background);
      }
      if (view.compose) view.compose(this, index);
      else this.drawView(index, null, area);
    });
    this.resources.sweep();
  }

  dispose(): void {
    const { atlas, labels, draws, extras, queue, mesh, materials } = this;
    for (const each of [atlas, labels, draws, extras, queue, mesh.geometry, materials]) each.dispose();
    this.releaseContext();
  }

  /** Makes a list the one that `drawView` draws from. `pixels` is canvas pixels to one of the list's. */
  load(list: DrawList, pixels: [number, number]): void {
    // First, because the material of a surface loads the surface's own list.
    this.programs = list.shadings.map((shading) => shading.prepare(this));
    if (this.uploaded?.list === list && this.uploaded.version === list.version) return;
    const { atlas, planner, uniforms } = this;
    atlas.learn(this.list.frames);
    this.missing = this.missing.concat(atlas.missingFor(list));
    if (this.missing.length > 0) return;
    const queue = this.queue.reserve(list.count);
    // The materials share these, so another atlas compiles no shader.
    uniforms.frames.value = atlas.table.uniform.value;
    uniforms.atlas.value = atlas.texture;
    uniforms.atlasTexel.value = [1 / atlas.texture.image.width, 1 / atlas.texture.image.height];
    this.labels.prepare(list, pixels[1]);
    this.uploaded = { list, version: list.version, pixels, runs: planner.plan(list, atlas.hardEdged, queue) };
    this.queue.upload(queue, list.count);
    this.draws.upload(list.data, list.count);
    if (list.extrasCount > 0) this.extras.upload(list.extras, list.extrasCount);
    uniforms.zStep.value = 1 / (planner.rankCount + 1);
    if ((this.mesh.geometry.index?.count ?? 0) >= list.count * QUAD.length) return;
    const indices = new Uint32Array(list.depths.length * QUAD.length).map(
      (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6],
    );
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  }

  areaOf({ viewport: { x, y, width, height } }: DrawView): Area {
    const [across, down] = [this.canvas.width / this.list.width, this.canvas.height / this.list.height];
    const [left, top] = [Math.round(x * across), Math.round(y * down)];
    return [left, top, Math.round((x + width) * across) - left, Math.round((y + height) * down) - top];
  }

  /** A target for a view, which lasts while it is asked for. `resolution` is its texels to a pixel of the game, at most. */
  target(key: string, view: DrawView, resolution = Infinity, depthBuffer = false): WebGLRenderTarget {
    const [, , width, height] = this.areaOf(view);
    const sized = (canvas: number, game: number): number => Math.min(canvas, Math.ceil(game * resolution)) || 1;
    const target = this.resources.get(key, () => new WebGLRenderTarget(1, 1, { depthBuffer }));
    target.setSize(sized(width, view.viewport.width), sized(height, view.viewport.height));
    return target;
  }

  /** The next draws go to that area of the canvas, or to a target that stands for it. */
  bind(target: WebGLRenderTarget | null, [left, top, width, height]: Area): void {
    const { three, camera } = this;
    const box: Area = target
      ? [0, 0, target.width, target.height]
      : [left, this.canvas.height - top - height, width, height];
    three.setRenderTarget(target);
    three.setViewport(...box);
    three.setScissor(...box);
    three.setScissorTest(true);
    Object.assign(camera, { left, top, right: left + width, bottom: top + height }).updateProjectionMatrix();
  }

  /** Without a colour it clears to what an empty canvas shows. */
  clear(colour: number | null, alpha = this.options.transparent && colour === null ? 0 : 1): void {
    this.three.setClearColor(this.background.setHex(colour ?? 0, LinearSRGBColorSpace), alpha);
    this.three.clear();
  }

  /** Draws the runs of a view of the loaded list, or those that `takes` accepts. */
  drawView(index: number, target: WebGLRenderTarget | null, area: Area, takes = (_: Run) => true): void {
    const { uniforms } = this;
    const { list, pixels, runs } = this.uploaded as NonNullable<Renderer['uploaded']>;
    const view = list.views[index];
    const lag = list === this.list ? this.lag : 0;
    const projection = project(view, lag, pixels, this.options.pixelArt || !view.sorted);
    uniforms.lag.value = lag;
    uniforms.snap.value = projection.snap;
    uniforms.origin.value = [view.originX, view.originY];
    for (const key of ['turn', 'scale', 'phase', 'shift'] as const) uniforms[key].value = projection[key];
    const taken = runs[index].filter(takes);
    const lights: Program[] = [];
    for (const { mode, light } of taken) {
      if (mode !== Mode.multipliedByLight) continue;
      const { ambient = 0, resolution } = view.lights?.[light] ?? {};
      const sum = this.target(`light ${index} ${light}`, view, resolution);
      this.bind(sum, area);
      this.clear(ambient);
      this.drawRuns(taken.filter((run) => run.light === light && run.mode !== mode));
      lights[light] = { code: LIGHT_CODE, uniforms: { light: sum.texture } };
    }
    this.bind(target, area);
    this.drawRuns(
      taken.filter(({ light, mode }) => !light || mode === Mode.multipliedByLight),
      lights,
    );
  }

  private drawRuns(runs: readonly Run[], lights: readonly Program[] = []): void {
    if (runs.length === 0) return;
    const { mesh } = this;
    mesh.material = [];
    mesh.geometry.groups = runs.map(({ start, count, mode, shading, light }) => {
      const program = lights[light] ?? this.programs[shading - 1];
      const materialIndex = mesh.material.push(this.materials.get(mode, program)) - 1;
      return { start: start * QUAD.length, count: count * QUAD.length, materialIndex, program };
    });
    this.three.render(this.scene, this.camera);
  }

  /** Browsers allow only a few contexts, and would hold this one until they collect the canvas. */
  private releaseContext(): void {
    this.three.dispose();
    if (!this.three.getContext().isContextLost()) this.three.forceContextLoss();
  }
}
