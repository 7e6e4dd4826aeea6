import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import { holdPageTimers } from './page-timers.js';
import { worldNotKept } from './recording-errors.js';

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

export function isExact(world: WorldCopy): boolean {
  return typeof world === 'string' || world.isExact;
}

export function bytesOfWorld(world: WorldCopy): number {
  return typeof world === 'string' ? world.length * BYTES_PER_CHAR : world.bytes;
}

/** The timers that the page has started on instances are no part of the world, so they are left out. */
export function snapshotOf(core: Core): WorldSnapshot {
  const release = holdPageTimers(core);
  try {
    return core.saves.snapshot();
  } finally {
    release();
  }
}

/** Throws unless restoring it brings back the very world. `action` completes "Cannot". */
export function checkExact(world: WorldCopy, action: string): void {
  if (typeof world !== 'string' && !world.isExact) throw worldNotKept(action, world);
}

export function restoreWorld(core: Core, world: WorldCopy): void {
  if (typeof world === 'string') core.saves.load(world, 'exact');
  else core.saves.restore(world);
  core.drawListStale = true;
}

export function textOfWorld(core: Core, world: WorldCopy): string {
  checkExact(world, 'export this recording');
  return typeof world === 'string' ? world : core.saves.textOf(world);
}
