import { findUnsavableTimer, isResumable } from '../actors/saved-scopes.js';
import type { CodeTimer } from '../clock/code-timers.js';
import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import { holdPageTimers } from './page-timers.js';
import { worldNotKept } from './recording-errors.js';
import { describeWaits, holdRunningCode, isCounting } from './running-code.js';

/** A copy of the world: a snapshot or, from a file, a save. */
export type WorldCopy = WorldSnapshot | string;

export interface Keyframe {
  readonly step: number;
  readonly world: WorldCopy;
  /** Made to speed up seeks near it, and dropped first. */
  readonly scratch?: boolean;
  /** The page changed the world in this step, so playing the step does not lead here. */
  readonly changed?: boolean;
}

export const BYTES_PER_CHAR = 2;

/** For a snapshot that lacks only what running code remembers: the waits of that code. */
const waitsOf = new WeakMap<WorldSnapshot, string>();

export function isExact(world: WorldCopy): boolean {
  return typeof world === 'string' || (world.isExact && !waitsOf.has(world));
}

export function bytesOfWorld(world: WorldCopy): number {
  return typeof world === 'string' ? world.length * BYTES_PER_CHAR : world.bytes;
}

/** The timers that the page has started on instances are no part of the world, so they are left out. */
export function snapshotOf(core: Core): WorldSnapshot {
  const release = holdPageTimers(core);
  try {
    const snapshot = core.saves.snapshot();
    const isDataWhole = snapshot.problem === undefined || snapshot.problem === findUnsavableTimer(core.runtime);
    if (isDataWhole && isWaiting(core)) waitsOf.set(snapshot, describeWaits(core));
    return snapshot;
  } finally {
    release();
  }
}

/** Whether code waits on a timer that a restore would not bring back. Asking costs far less than a snapshot. */
export function isWaiting(core: Core): boolean {
  const isLost = (timer: CodeTimer): boolean => timer.origin === 'handler' || isCounting(core, timer);
  return [...core.clock.code.pending].some(isLost) || !isResumable(core.runtime);
}

/** Throws unless restoring it brings back the very world. `action` completes "Cannot". */
export function checkExact(world: WorldCopy, action: string): void {
  if (typeof world !== 'string' && !isExact(world)) throw worldNotKept(action, world);
}

export function restoreWorld(core: Core, world: WorldCopy): void {
  if (typeof world === 'string') core.saves.load(world, 'exact');
  else core.saves.restore(world);
  // Rosters go on listing destroyed instances, whose handles a replayed step may use again.
  core.runtime.population.refill();
  core.drawListStale = true;
}

/**
 * Puts back the world that a change of the page's left, in a game that has been played up to that change. Code that
 * waits is then the only copy of its own state, so it runs on.
 */
export function restoreChange(core: Core, world: WorldCopy, action: string): void {
  if (typeof world === 'string' || !waitsOf.has(world)) {
    checkExact(world, action);
    restoreWorld(core, world);
    return;
  }
  const release = holdRunningCode(core);
  restoreWorld(core, world);
  release();
  // The change itself has begun or ended such a wait.
  if (describeWaits(core) !== waitsOf.get(world)) throw worldNotKept(action, world);
}

export function textOfWorld(core: Core, world: WorldCopy): string {
  checkExact(world, 'export this recording');
  return typeof world === 'string' ? world : core.saves.textOf(world);
}
