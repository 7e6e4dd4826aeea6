import { isDrawEvent } from '../actors/event-names.js';
import type { World } from '../game/world.js';
import type { Pixels } from '../render/atlas.js';
import { Renderer, type RendererOptions } from '../render/renderer.js';
import { cssColour } from '../render/typesetter.js';
import { Anchors } from './anchors.js';
import { ShownPicture } from './shown-picture.js';
import type { Stage } from './stage.js';
import type { View } from './view.js';

export function drawsAnything({ drawList, draws, runtime, rooms }: World): boolean {
  return (
    drawList.frames.length + draws.size > 0 ||
    rooms.plans.all().some(({ layers }) => layers.some((layer) => layer.lightNumber)) ||
    runtime.kinds.all.some((kind) => [...kind.mentions].some(isDrawEvent))
  );
}

/** Keeps the canvas and the anchors showing the game, through resizes, late fonts and a lost context. */
export class Screen {
  readonly anchors: Anchors;
  /** A game that draws nothing needs no WebGL. */
  readonly renderer: Renderer | undefined;
  /** The lag of the frame that is on screen. */
  lag = 0;
  private readonly picture = new ShownPicture();
  private fontCount = document.fonts.size;

  constructor(
    private readonly world: World,
    private readonly stage: Stage,
    images: ReadonlyMap<string, Pixels>,
    private readonly options: RendererOptions,
    signal: AbortSignal,
  ) {
    this.anchors = new Anchors(stage.overlay);
    this.renderer = drawsAnything(world) ? new Renderer(stage.canvas, world.drawing.list, images, options) : undefined;
    const repaint = (): void => {
      this.renderer?.repaintText();
      this.show(this.lag);
    };
    const resizes = new ResizeObserver(() => {
      this.resize();
      this.show(this.lag);
    });
    resizes.observe(stage.root);
    document.fonts.addEventListener('loadingdone', repaint, { signal });
    stage.canvas.addEventListener('webglcontextrestored', repaint, { signal });
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      this.renderer?.dispose();
    });
  }

  get stats(): View['stats'] {
    const { renderer, world } = this;
    return {
      drawCalls: renderer?.drawCalls ?? 0,
      draws: world.drawing.list.count,
      cachedTexts: renderer?.labels.size ?? 0,
    };
  }

  /** Unless it is `forced`, it draws only a picture that has changed. */
  show(lag: number, forced?: boolean): void {
    const { renderer, world } = this;
    const list = world.drawing.refresh();
    // No steps are taken, so there is nothing to glide toward.
    if (world.clock.holds || (world.game.paused && !world.clock.halted)) lag = 0;
    this.lag = lag;
    if (this.stage.ratioChanged) this.resize();
    // A font that a script adds ready-loaded raises no event.
    if (list.texts.length > 0 && this.fontCount !== document.fonts.size) {
      this.fontCount = document.fonts.size;
      renderer?.repaintText();
    }
    if (!renderer) this.fill(list.background ?? (this.options.transparent ? null : 0));
    else if (this.picture.update(list, lag) || forced || !renderer.uploaded) renderer.render(lag);
    this.anchors.place(list, lag);
  }

  private resize(): void {
    const { canvas } = this.stage;
    const { width, height } = this.stage.layOut();
    if (this.renderer) this.renderer.resize(width, height);
    else Object.assign(canvas, { width, height });
  }

  private fill(colour: number | null): void {
    this.stage.canvas.style.background = colour === null ? '' : cssColour(colour);
  }
}
