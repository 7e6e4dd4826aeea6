import type { Game } from 'tickstage';
import type { MountOptions, View } from 'tickstage/browser';

/**
 * One page of the gallery: the default export of `stories/ID.ts` or of `stories/ID/index.ts`.
 * List it in `stories/index.ts`, and it is shown beside its source and run by the tests.
 */
export interface Story {
  readonly title: string;
  /** One line on what to look for. */
  readonly about: string;
  /** Keys, separated by spaces, and what they do: `{ '← →': 'run' }`. */
  readonly controls?: Readonly<Record<string, string>>;
  /** Makes a fresh game. Tests call this in Node, so it must not touch the DOM. */
  create(): Game;
  readonly mount?: Omit<MountOptions, 'parent' | 'signal'>;
  /** In place of `mount`, for a story that puts its game on the page itself. It clears up when the signal aborts. */
  show?(game: Game, parent: HTMLElement, signal: AbortSignal): Promise<View>;
  /** Adds the story's own DOM once the game is mounted. Returns what takes it away again. */
  attach?(game: Game, view: View, visit: { readonly isRestart: boolean }): () => void;
}

/** A heading of the gallery, and its stories by id. */
export interface StoryGroup {
  readonly title: string;
  readonly stories: Readonly<Record<string, Story>>;
}
