import { onlyKeys } from '../base/checks.js';
import type { View } from '../browser/index.js';
import { type Game, TickstageError } from '../index.js';
import { gameOf, inspectGame, inspectView } from './engine/index.js';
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

/** Keyframes of a larger world are stalls that one would notice, so its recording waits to be asked for. */
const MAX_INSTANCES_RECORDED_UNASKED = 5000;

const inspected = new WeakSet<Game>();

/** Adds a panel that shows a running game's statecharts, timers, events, tags, faults and costs, and controls its time. */
export function mountInspector(view: View, options: InspectorOptions = {}): Inspector {
  const game = gameOf(view);
  checkOptions(options);
  if (inspected.has(game)) throw new TickstageError('This game has an inspector already. Dispose of that one first.');

  const life = new AbortController();
  const dispose = (): void => life.abort();
  inspected.add(game);
  life.signal.addEventListener('abort', () => inspected.delete(game));

  const inspection = inspectGame(game, life.signal);
  const session = new Session(view, inspection, inspectView(view, life), life.signal);
  const { recording = inspection.instances.size <= MAX_INSTANCES_RECORDED_UNASKED } = options;
  if (recording) game.afterStep(() => life.signal.aborted || session.attempt(() => inspection.record()));
  showOverlay(session);
  showPanel(session, options.parent);
  return { dispose };
}

function checkOptions(options: InspectorOptions): void {
  const { parent, recording = false } = options;
  onlyKeys(options, ['parent', 'recording'], 'mountInspector');
  if (parent !== undefined && !(parent instanceof HTMLElement)) {
    throw new TickstageError(`The parent of mountInspector is ${String(parent)}. Is that element on the page yet?`);
  }
  if (typeof recording !== 'boolean') {
    throw new TickstageError(
      "The recording of mountInspector must be true or false. It finds the game's own by itself.",
    );
  }
}
