import { onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { View } from '../browser/view.js';
import { partsOf } from '../browser/view-parts.js';
import { worldOf } from '../game/game.js';
import type { World } from '../game/world.js';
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

const inspected = new WeakSet<World>();

/** Adds a panel that shows a running game's statecharts, timers, events, tags, faults and costs, and controls its time. */
export function mountInspector(view: View, options: InspectorOptions = {}): Inspector {
  const host = partsOf(view);
  const world = worldOf(view.game);
  checkOptions(options);
  if (inspected.has(world)) throw new TickstageError('This game has an inspector already. Dispose of that one first.');

  const life = new AbortController();
  const dispose = (): void => life.abort();
  host.signal.addEventListener('abort', dispose, { signal: life.signal });
  inspected.add(world);
  life.signal.addEventListener('abort', () => inspected.delete(world));

  const session = new Session(view, world, host, life.signal);
  const { recording = world.runtime.population.byId.size <= MAX_INSTANCES_RECORDED_UNASKED } = options;
  if (recording)
    world.stepper.afterStep(() => life.signal.aborted || session.attempt(() => session.transport.record()));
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
