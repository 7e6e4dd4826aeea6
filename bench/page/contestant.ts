import type { Game } from 'tickstage';
import { mount } from 'tickstage/browser';
import { timed } from '../measure.js';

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
  /** The last frame, as RGBA. */
  readonly picture: Uint8Array;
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
  const times = contestants.map(
    ({ canvas }): Times => ({ main: [], rasterised: [], picture: new Uint8Array(canvas.width * canvas.height * 4) }),
  );
  for (let done = -warmUp; done < frames; done += FRAMES_PER_TURN) {
    for (const [index, { canvas, frame }] of contestants.entries()) {
      const gl = (canvas.getContext('webgl2') ?? canvas.getContext('webgl')) as WebGLRenderingContext;
      const { main, rasterised, picture } = times[index];
      const read = (width: number, height: number): void =>
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      for (let i = 0; i < FRAMES_PER_TURN; i++) {
        const kept = timed(frame);
        const waited = timed(() => read(1, 1));
        if (done < 0) continue;
        main.push(kept);
        rasterised.push(kept + waited);
      }
      read(canvas.width, canvas.height);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return times;
}

/** Engines round a position to a pixel in their own ways, and one pixel along the disc changes a colour by 10. */
const LIKE_COLOUR = 12;
const MOST_UNLIKE = 0.02;

/** Stops the run unless a peer has drawn what we have. `channels` are those of red, green and blue to look at. */
export function checkSamePicture(peer: string, ours: Times, theirs: Times, channels = [0, 1, 2]): void {
  const pixels = ours.picture.length / 4;
  let [unlike, drawn] = [0, 0];
  for (let at = 0; at < pixels * 4; at += 4) {
    if (channels.some((each) => Math.abs(ours.picture[at + each] - theirs.picture[at + each]) > LIKE_COLOUR)) unlike++;
    if (ours.picture[at + 2] > 0) drawn++;
  }
  console.info(`${peer}: ${((100 * unlike) / pixels).toFixed(2)} % of the pixels differ from ours.`);
  if (unlike > pixels * MOST_UNLIKE || drawn < pixels / 2) throw new Error(`${peer} has drawn another picture.`);
}
