import type { View } from '../browser/index.js';
import { TickstageError } from '../index.js';
import { inspectGame, inspectView, type ViewInspection } from '../inspection/index.js';
import { checkKeys, checkView } from '../utils/index.js';
import { showOverlay } from './overlay.js';
import { showPanel } from './panel.js';
import { Session } from './session.js';

/** Options of `mountInspector`. */
export interface InspectorOptions {
  /** An element for the panel to fill. Without one, it docks at the side of the page and can be collapsed. */
  parent?: HTMLElement;
  /**
   * Whether to start a recording for the time slider, if the game has none. It lasts while the inspector is open. By
   * default, only a very large game waits to be asked.
   */
  recording?: boolean;
}

/** An open inspector. */
export interface Inspector {
  /** Takes away all that `mountInspector` added, and lets the game run on. Disposing of the view does this too. */
  dispose(): void;
}

/** In a larger world each keyframe stalls a frame, so recording starts only on request. */
const MAX_INSTANCES_RECORDED_UNASKED = 5000;

/** Adds a panel that shows a running game's statecharts, timers, events, tags, faults and costs, and controls its time. */
export function mountInspector(view: View, options: InspectorOptions = {}): Inspector {
  checkView(view);
  checkOptions(options);
  const { game } = view;
  const life = new AbortController();
  const { signal } = life;
  const dispose = (): void => life.abort();
  const inspection = inspectGame(game, signal);
  let host: ViewInspection;
  try {
    host = inspectView(view, signal);
  } catch (error) {
    dispose();
    throw error;
  }
  view.signal.addEventListener('abort', dispose, { signal });
  const session = new Session(view, inspection, host, signal);
  const { recording = inspection.instances.size <= MAX_INSTANCES_RECORDED_UNASKED } = options;
  if (recording && !inspection.match)
    game.afterStep(() => signal.aborted || session.attempt(() => inspection.record()));
  showOverlay(session);
  showPanel(session, options.parent);
  return { dispose };
}

function checkOptions(options: InspectorOptions): void {
  const { parent, recording = false } = options;
  checkKeys(options, ['parent', 'recording'], 'mountInspector');
  if (parent !== undefined && !(parent instanceof HTMLElement)) {
    throw new TickstageError(`The parent of mountInspector is ${String(parent)}. Is that element on the page yet?`);
  }
  if (typeof recording !== 'boolean') {
    throw new TickstageError(
      "The recording of mountInspector must be true or false. It finds the game's own by itself.",
    );
  }
}
