import type { Game } from 'tickstage';
import { mount } from 'tickstage/browser';
import { timed } from '../measure.js';
import { CROWD } from '../walker.js';

export interface Contestant {
  readonly canvas: HTMLCanvasElement;
  /** One step, and its picture. */
  frame(): void;
}

export interface Times {
  /** Milliseconds that each frame kept the main thread. */
  readonly main: number[];
  /** The same until its pixels were done. */
  readonly rasterised: number[];
  /** The part of the last picture that is not background. */
  covered: number;
}

/** A hard-edged disc, as a data URL. */
export function discImage(): string {
  const { size } = CROWD;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [i % size, Math.floor(i / size)];
    context.fillStyle = `rgb(${80 + x * 10},${80 + y * 10},200)`;
    if (Math.hypot(x - 7.5, y - 7.5) < size / 2) context.fillRect(x, y, 1, 1);
  }
  return canvas.toDataURL();
}

export async function tickstage(game: Game, beforeFrame = (): void => {}): Promise<Contestant> {
  const view = await mount(game, { scale: 'none', run: false });
  return {
    canvas: view.canvas,
    frame() {
      beforeFrame();
      game.step();
      view.render();
    },
  };
}

/** Long enough that each has the processor's caches to itself, as a game does. */
const FRAMES_PER_TURN = 25;

/** They take turns. Each frame is rasterised before the next begins, so that none waits for earlier pixels. */
export async function contest(contestants: readonly Contestant[], warmUp: number, frames: number): Promise<Times[]> {
  const times = contestants.map((): Times => ({ main: [], rasterised: [], covered: 0 }));
  for (let done = -warmUp; done < frames; done += FRAMES_PER_TURN) {
    for (const [index, { canvas, frame }] of contestants.entries()) {
      const gl = (canvas.getContext('webgl2') ?? canvas.getContext('webgl')) as WebGLRenderingContext;
      const pixels = new Uint8Array(canvas.width * canvas.height * 4);
      for (let i = 0; i < FRAMES_PER_TURN; i++) {
        const main = timed(frame);
        const waited = timed(() => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels));
        if (done < 0) continue;
        times[index].main.push(main);
        times[index].rasterised.push(main + waited);
      }
      gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      times[index].covered = pixels.filter((value, i) => i % 4 === 2 && value > 0).length / (pixels.length / 4);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return times;
}
