// Inspection imports this file, so it may not import inkjs.
import type { Game } from '../index.js';
import type { Me } from './story-vars.js';

/** Hears what a game's stories do, by paths in their scripts. */
export interface StoryListener {
  /** A story has gone on to a line, a wait, its choices or its end, and has written these texts. */
  ran(me: Me, paths: readonly string[]): void;
  /** One of its choices is about to be picked. */
  chose(me: Me, path: string, index: number): void;
}

/** The texts that a story wrote as it was spawned, for a listener that comes later. */
export const openingPaths = new WeakMap<object, readonly string[]>();

export const storyListeners = new WeakMap<Game, StoryListener>();
