import type * as v from 'valibot';
import type { Entity } from '../actors/entity.js';
import type { SavedWorld } from '../api/saving.js';
import { formatPath } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import type { Path, Unsavable } from '../state/encode.js';
import type { DataHash } from '../state/hash.js';
import type { Refer, Reference } from '../state/values.js';

/** A hash passes over all that no rule can read. What is carried stays in the page, and may hold code. */
export type Purpose = 'save' | 'hash' | 'carry';

/**
 * `play` fits the save to a patched game, and lets faulted instances run again. `exact` brings back the very world
 * that was saved, for a keyframe. `reload` is `play` with the timers of handlers left running.
 */
export type LoadMode = 'play' | 'exact' | 'reload';

/** The world as plain data. It holds the game's own objects and not copies, so use it before anything runs. */
export interface Capture {
  readonly data: SavedWorld;
  readonly refer: Refer;
}

/** State that a feature keeps in a form of its own, and copies into a save and back itself. */
export interface SavedPart<Schema extends v.GenericSchema = v.GenericSchema> {
  /** Checked once references are handles again. One to an instance that a patch has removed is undefined. */
  readonly schema: Schema;
  /** False for what no rule of the game can read, and so is left out of the hash. */
  readonly hashed?: false;
  capture(): v.InferOutput<Schema>;
  /** Throws or returns the code that applies it. It changes nothing itself, and what it returns never throws. */
  prepare(saved: v.InferOutput<Schema>): () => void;
}

/** A copy of the world in memory. */
export interface WorldSnapshot {
  readonly step: number;
  /** Roughly what it holds in memory. */
  readonly bytes: number;
  /** False if code was waiting on a timer that a restore does not bring back. */
  readonly isExact: boolean;
  /** What it could not copy, if it can name that. */
  readonly problem?: string;
}

/** What drivers need of snapshots and the file format. */
export interface Saves {
  capture(purpose: Purpose): Capture;
  /** The text of a capture for `'save'`. Unlike `game.save`, these two also work in mid-step. */
  write(capture: Capture): string;
  hash(): DataHash;
  /** Between steps. */
  snapshot(): WorldSnapshot;
  /** Puts the very world back, in place. It tells nobody: neither `loaded$` nor `settled$` emits. */
  restore(snapshot: WorldSnapshot): void;
  /** The save that the game would have made then. Throws if it could not have. */
  textOf(snapshot: WorldSnapshot): string;
  load(text: string, mode: LoadMode): void;
  /** Throws if the text would not load. */
  check(text: string): void;
  /** For values outside a save: what stands for each handle now, an instance as data, and the game's other data. */
  references(): { refer: Refer; capture(me: Entity): object; shared(): object };
  /** The handle in the running world that a reference stands for. */
  resolve(reference: Reference): unknown;
}

/** A place in a capture, in a user's words. */
export function describePlace({ instances }: SavedWorld, path: Path): string {
  const me = path[0] === 'instances' ? instances[path[1] as number] : undefined;
  if (!me) return formatPath(path) || 'a deeply nested value';
  return `${path.length > 2 ? `${formatPath(path.slice(2))} of ` : ''}"${me.object}" ${me.id}`;
}

export function unsavableError(place: string, { message }: Unsavable): TickstageError {
  return new TickstageError(
    `Cannot save ${place}: it is ${message}. A save holds plain data, Maps, Sets, ` +
      'Dates, typed arrays, instances, objects and time sources. Keep code in handlers, and store a name for it.',
    { code: 'unsavable' },
  );
}
