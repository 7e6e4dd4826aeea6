import { LinearFilter, NearestFilter, WebGLRenderTarget } from 'three';
import type { DrawList } from '../../draw/draw-list.js';
import type { Area, Renderer } from '../renderer.js';

/** What has been painted on a surface since it was last cleared. */
export interface Painting {
  readonly width: number;
  readonly height: number;
  /** Changes whenever something is taken away, so that the rest must be painted again. */
  readonly version: number;
  readonly background: { readonly color: number; readonly alpha: number };
  /** Each has one view. Only the last still grows. */
  readonly lists: readonly DrawList[];
  /** How many older lists have been forgotten. */
  readonly dropped: number;
}

/** One view's copy of a surface's pixels. */
export class SurfaceTarget {
  private readonly target: WebGLRenderTarget;
  private version = -1;
  /** How far it has painted: the list, dropped ones counted, and the draw. */
  private reached = { list: 0, draw: 0 };
  private isPainting = false;

  constructor(
    private readonly renderer: Renderer,
    private readonly painting: Painting,
  ) {
    const filter = renderer.options.pixelArt ? NearestFilter : LinearFilter;
    this.target = new WebGLRenderTarget(painting.width, painting.height, {
      depthBuffer: false,
      minFilter: filter,
      magFilter: filter,
    });
  }

  /** Paints what is new, and returns the texture. */
  update(): unknown {
    const { renderer, target, painting } = this;
    const { width, height, version, background, lists, dropped } = painting;
    // Two surfaces may be painted on each other.
    if (this.isPainting) return target.texture;
    const area: Area = [0, 0, width, height];
    if (version !== this.version) {
      this.version = version;
      this.reached = { list: 0, draw: 0 };
      renderer.bind(target, area);
      renderer.clear(background.color, background.alpha);
    }
    this.isPainting = true;
    for (let index = Math.max(0, this.reached.list - dropped); index < lists.length; index++) {
      const list = lists[index];
      const from = index + dropped === this.reached.list ? this.reached.draw : 0;
      if (from !== list.count) {
        list.views[0].passes.splice(0, Infinity, from, list.count);
        list.version++;
        renderer.load(list, [1, 1]);
        // The rest waits for its images.
        if (renderer.missing.length > 0) break;
        renderer.drawView(0, target, area);
      }
      this.reached = { list: index + dropped, draw: list.count };
    }
    this.isPainting = false;
    return target.texture;
  }

  dispose(): void {
    this.target.dispose();
  }
}
