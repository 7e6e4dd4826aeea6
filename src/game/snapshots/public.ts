import { warnOfInterrupted } from '../../actors/saved-scopes.js';
import type { Snapshot } from '../../api/game.js';
import { TickstageError } from '../../base/errors.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { restoreInto } from './restore.js';
import type { StateSnapshot } from './snapshot.js';

/** What each handle that `game.snapshot` has given out stands for. */
const snapshots = new WeakMap<Snapshot, StateSnapshot>();

/** Refuses a world of which a copy would not be whole. */
export function wholeSnapshot(world: Features<GameInstance>, verb: string): StateSnapshot {
  const snapshot = world.saves.snapshot() as StateSnapshot;
  if (snapshot.problem) throw new TickstageError(`Cannot ${verb} ${snapshot.problem}.`, { code: 'unsavable' });
  return snapshot;
}

export function takeSnapshot(world: Features<GameInstance>): Snapshot {
  const snapshot = wholeSnapshot(world, 'take a snapshot of');
  const handle = Object.freeze({ step: snapshot.step }) as Snapshot;
  snapshots.set(handle, snapshot);
  return handle;
}

export function restoreSnapshot(world: Features<GameInstance>, handle: Snapshot): void {
  world.stepper.forbidInStep('restore');
  world.checkUsable();
  const snapshot = snapshots.get(handle);
  if (!snapshot)
    throw new TickstageError('restore needs the result of game.snapshot. For the text of a save, use load.');
  if (snapshot.world !== world)
    throw new TickstageError('This snapshot is of another game. To move a world between games, use save and load.');
  if (snapshot.compiled !== world.compiled)
    throw new TickstageError('This snapshot is from before a hot reload. Take another.');
  restoreInto(world, snapshot);
  warnOfInterrupted(world.runtime, snapshot.code);
  world.loaded.next();
  world.stepper.notify();
}
