import type * as v from 'valibot';
import type { World } from '../world.js';

/** How one part of the world goes into a save, and comes back. */
export interface SavedPart<Schema extends v.GenericSchema = v.GenericSchema> {
  /** Checked once references are handles again. */
  readonly schema: Schema;
  /** False for what no rule of the game can read, and so is left out of the hash. */
  readonly hashed?: false;
  capture(world: World): v.InferOutput<Schema>;
  /** Throws or returns the code that applies it. It changes nothing itself, and what it returns never throws. */
  prepare(world: World, saved: v.InferOutput<Schema>): () => void;
}

export function savedPart<Schema extends v.GenericSchema>(part: SavedPart<Schema>): SavedPart {
  return part;
}
