/** After a longer stall the game slows down and does not catch up, or a slow device would never recover. */
const MAX_CATCH_UP_SECONDS = 1 / 6;

export interface Frames {
  /** Game time to real time: 1, unless a tool slows the loop down or, with 0, holds it. */
  speed: number;
  /** Takes steps. Only the last needs its draw events, and only if it will be `shown`. */
  step(count: number, shown: boolean): void;
  /** Shows the world, `lag` of a step behind the latest. */
  show(lag: number): void;
  /** For inspection. Wraps each showing. */
  timer?: (lag: number, show: () => void) => void;
}

/** Turns frames at any rate into steps at a fixed one, until `signal` aborts. Call the result when `runsHidden` changes. */
export function runFrames(
  frames: Frames,
  stepsPerSecond: number,
  runsHidden: () => boolean,
  signal: AbortSignal,
): () => void {
  let last: number | undefined;
  let owedSteps = 0;
  let request = 0;
  let ticker: Worker | undefined;

  const advance = (now: number, shown: boolean): void => {
    const seconds = Math.min(
      Math.max(0, now - (last ?? now)) / 1000,
      Math.max(MAX_CATCH_UP_SECONDS, 1 / stepsPerSecond),
    );
    last = now;
    owedSteps += seconds * stepsPerSecond * frames.speed;
    // Frame times that add up to a step must give that step, whatever their rounding.
    const count = Math.floor(owedSteps + 1e-6);
    owedSteps -= count;
    frames.step(count, shown);
  };

  const onFrame = (now: number): void => {
    request = requestAnimationFrame(onFrame);
    if (document.hidden) return;
    advance(now, true);
    if (!signal.aborted) frames.show(frames.speed > 0 ? Math.min(1, 1 - owedSteps) : 0);
  };

  const updateTicker = (): void => {
    ticker?.terminate();
    const tick = (): void => advance(performance.now(), false);
    ticker = document.hidden && runsHidden() ? startTicker(tick) : undefined;
  };

  const onVisibility = (): void => {
    last = undefined;
    updateTicker();
  };

  document.addEventListener('visibilitychange', onVisibility, { signal });
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    ticker?.terminate();
  });
  onVisibility();
  request = requestAnimationFrame(onFrame);
  return updateTicker;
}

/** A hidden tab gets no frames, and its timers fire once a second or minute. A worker's timers go on. */
function startTicker(tick: () => void): Worker {
  const worker = new Worker('data:text/javascript,setInterval(() => postMessage(0), 16)');
  worker.onmessage = tick;
  return worker;
}
