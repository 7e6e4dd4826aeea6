import type { ScaleMode } from './view.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The elements of a view, and their sizes. The canvas has exactly one pixel for each of the device's. */
export class Stage {
  readonly root = document.createElement('div');
  readonly canvas = document.createElement('canvas');
  readonly overlay = document.createElement('div');
  private readonly bar = document.createElement('progress');
  private ratio = 0;

  constructor(
    private readonly game: Size,
    private readonly mode: ScaleMode,
    transparent: boolean,
  ) {
    const { root, canvas, overlay } = this;
    const { width, height } = game;
    const style = document.createElement('style');
    style.textContent = ':where(.tickstage-overlay) > * { pointer-events: auto }';
    // In a parent without a height of its own, the aspect ratio gives one.
    const size =
      mode === 'none'
        ? `width:${width}px;height:${height}px`
        : `width:100%;height:100%;aspect-ratio:${width}/${height};max-height:100dvh`;
    root.className = 'tickstage';
    root.style.cssText = `position:relative;overflow:hidden;${size};${transparent ? 'pointer-events:none' : ''}`;
    canvas.style.cssText = 'position:absolute;touch-action:none;user-select:none';
    overlay.className = 'tickstage-overlay';
    overlay.style.cssText = `position:absolute;width:${width}px;height:${height}px;overflow:hidden;transform-origin:0 0;pointer-events:none`;
    root.append(style, canvas, overlay);
  }

  /** The window has moved to another screen, or the page was zoomed. */
  get ratioChanged(): boolean {
    return this.ratio !== devicePixelRatio;
  }

  /** Shows a bar until `done` is 1. It appears late, so that a short wait does not flash it. */
  showProgress(done: number): void {
    const { bar } = this;
    bar.value = done;
    if (done === 1) bar.remove();
    if (done === 1 || bar.parentNode) return;
    bar.ariaLabel = 'Loading';
    bar.style.cssText = 'position:absolute;left:30%;bottom:10%;width:40%';
    this.root.appendChild(bar).animate({ opacity: [0, 0, 1] }, 600);
  }

  /** Places the canvas and overlay, and returns the size in device pixels that the canvas should have. */
  layOut(): Size {
    const { root, canvas, overlay, game, mode } = this;
    const ratio = devicePixelRatio;
    const room = { width: root.clientWidth * ratio || game.width, height: root.clientHeight * ratio || game.height };
    const fit = Math.min(room.width / game.width, room.height / game.height);
    const scale = mode === 'none' ? ratio : mode === 'integer' && fit >= 1 ? Math.floor(fit) : fit;
    const width = Math.max(1, Math.round(mode === 'fill' ? room.width : game.width * scale));
    const height = Math.max(1, Math.round(mode === 'fill' ? room.height : game.height * scale));
    const margin = (space: number): string => `${Math.max(0, Math.floor(space / 2)) / ratio}px`;
    const corner = { left: margin(room.width - width), top: margin(room.height - height) };
    Object.assign(canvas.style, corner, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    Object.assign(overlay.style, corner, {
      transform: `scale(${width / ratio / game.width},${height / ratio / game.height})`,
    });
    this.ratio = ratio;
    return { width, height };
  }
}
