import { Subject } from 'rxjs';
import type { View } from '../browser/view.js';
import { partsOf } from '../browser/view-parts.js';
import { worldOf } from '../game/game.js';
import { project } from '../render/projection.js';
import type { ViewInspection } from './inspection.js';
import { occupy } from './occupy.js';

/** Opens a view to a tool of your own, until `signal` aborts or the view is disposed. */
export function inspectView(view: View, signal: AbortSignal): ViewInspection {
  const { runs, frames, devices } = partsOf(view);
  occupy(view, 'view', signal);
  const world = worldOf(view.game);

  const cameras: ViewInspection['cameras'] = (lag) => {
    const [across, down] = [view.canvas.width / world.width, view.canvas.height / world.height];
    return world.drawing.list.views
      .filter(({ sorted }) => sorted)
      .map((camera) => {
        const { turn, scale, shift } = project(camera, lag, [across, down], false);
        const { x, y, width, height } = camera.viewport;
        const turned = [turn[0] * scale[0], -turn[1] * scale[1], turn[1] * scale[0], turn[0] * scale[1]];
        return {
          roomToCanvas: new DOMMatrix([...turned, ...shift]).translate(-camera.originX, -camera.originY),
          viewport: new DOMRect(x * across, y * down, width * across, height * down),
        };
      });
  };

  const frames$ = new Subject<{ lag: number; milliseconds: number }>();
  frames.timer = (lag, show) => {
    const before = performance.now();
    show();
    frames$.next({ lag, milliseconds: performance.now() - before });
  };
  const end = (): void => {
    frames.speed = 1;
    frames.timer = undefined;
    if (devices) devices.ignoresHover = undefined;
    frames$.complete();
  };
  signal.addEventListener('abort', end);
  view.signal.addEventListener('abort', end, { signal });
  return {
    runs,
    frames$,
    cameras,
    setSpeed(speed) {
      frames.speed = speed;
    },
    step: () => frames.step(1, true),
    show() {
      if (!view.signal.aborted) frames.show(0);
    },
    ignoreHover(when) {
      if (devices) devices.ignoresHover = when;
    },
  };
}
