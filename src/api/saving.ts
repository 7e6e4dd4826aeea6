import type { Fields, Untyped } from './game-types.js';

/** An instance in a save. Fields that hold their default are left out. */
export interface SavedInstance {
  id: number;
  /** The object's name. */
  object: string;
  vars: Fields;
  /** It was destroyed, and is in the save because something still refers to it. These come last. */
  destroyed?: true;
  /** Its statechart: `states` lists the paths of the active states. Set it to `null` to start the machine anew. */
  chart?: { states: string[]; context?: Untyped; [field: string]: Untyped } | null;
  [field: string]: Untyped;
}

/** The world in a save, as `migrate` gets it. */
export interface SavedWorld {
  globals: Fields;
  instances: SavedInstance[];
  [part: string]: Untyped;
}

/** Upgrades a save that an older `version` of the game wrote: change it in place, or return another. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that changes the save in place returns nothing.
export type Migrate = (save: SavedWorld, fromVersion: number) => SavedWorld | void;
