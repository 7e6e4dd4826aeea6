import { TickstageError } from '../base/errors.js';
import type { Devices } from './devices/devices.js';
import type { Frames } from './frame-loop.js';
import type { View } from './view.js';

/** What `tickstage/inspection` needs of a view beyond its public members. */
export interface ViewParts {
  /** None in a view without input. */
  readonly devices: Devices | undefined;
  readonly frames: Frames;
  /** Whether a frame loop steps the game. */
  readonly runs: boolean;
  /** What `setVolume` was given, by bus. */
  readonly volumes: ReadonlyMap<string, number>;
}

const parts = new WeakMap<View, ViewParts>();

export function withParts(its: ViewParts, view: View): View {
  parts.set(view, its);
  return view;
}

export function partsOf(view: View): ViewParts {
  const found = parts.get(view);
  if (!found) throw new TickstageError('Expected a view: the result of await mount(game).');
  if (view.signal.aborted) throw new TickstageError('This view was disposed. Mount the game again.');
  return found;
}
