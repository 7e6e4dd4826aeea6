export interface Contestant {
  readonly canvas: HTMLCanvasElement;
  /** One step, and its picture. */
  frame(): void;
  /** Figures of the scene, by which a case can tell that all sides did the same work. */
  facts?(): Record<string, number>;
}

/** Milliseconds for each frame. */
export interface Times {
  /** That it kept the main thread. */
  readonly main: number[];
  /** The same until its pixels were done. */
  readonly rasterised: number[];
}

/** What the benchmark's process calls in a page. */
export interface Seat {
  /** Each frame is rasterised before the next begins, so that none waits for earlier pixels. */
  turn(frames: number): Times;
  /** The last frame as RGBA in Base64. */
  picture(): string;
  facts(): Record<string, number>;
}

declare global {
  interface Window {
    seat: Promise<Seat>;
  }
}

export function seat({ canvas, frame, facts = () => ({}) }: Contestant): Seat {
  const gl = (canvas.getContext('webgl2') ?? canvas.getContext('webgl')) as WebGLRenderingContext;
  const pixels = new Uint8Array(canvas.width * canvas.height * 4);
  const read = (width: number, height: number): void =>
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return {
    facts,
    picture: () => (pixels as unknown as { toBase64(): string }).toBase64(),
    turn(frames) {
      const times: Times = { main: [], rasterised: [] };
      for (let i = 0; i < frames; i++) {
        const start = performance.now();
        frame();
        times.main.push(performance.now() - start);
        read(1, 1);
        times.rasterised.push(performance.now() - start);
      }
      read(canvas.width, canvas.height);
      return times;
    },
  };
}
