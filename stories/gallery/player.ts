import type { Game } from 'tickstage';
import { mount, type View } from 'tickstage/browser';
import type { Story } from '../story.js';
import { byId } from './dom.js';
import { followBindings } from './key-hints.js';

declare global {
  interface Window {
    /** The running story, for the browser's console and for tests. */
    playing?: { id: string; game: Game; view: View };
  }
}

/** Runs a story on the stage until the signal aborts, which may happen while it is still loading. */
export async function play(id: string, story: Story, isRestart: boolean, signal: AbortSignal): Promise<void> {
  const game = story.create();
  let detach: (() => void) | undefined;
  signal.addEventListener('abort', () => {
    window.playing = undefined;
    detach?.();
    // This disposes of its view as well.
    game.dispose();
  });
  const parent = byId('stage');
  parent.style.setProperty('--ratio', String(game.width / game.height));
  const view = await (story.show?.(game, parent, signal) ?? mount(game, { ...story.mount, parent, signal }));
  if (signal.aborted) return;
  followBindings(game);
  detach = story.attach?.(game, view, { isRestart });
  window.playing = { id, game, view };
}
