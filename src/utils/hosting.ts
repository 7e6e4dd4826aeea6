import type { Game } from '../api/game.js';
import { TickstageError } from '../base/errors.js';
import type { View } from '../browser/view.js';
import { partsOf } from '../browser/view-parts.js';
import { worldOf } from '../game/game.js';

/**
 * Keeps a game from taking steps until the result is called, and every other hold has ended too. Unlike a pause, it is
 * the page's: no save or recording has it, and no load ends it.
 */
export function holdGame(game: Game): () => void {
  const { clock } = worldOf(game);
  let isHeld = true;
  clock.holds++;
  return () => {
    if (isHeld) clock.holds--;
    isHeld = false;
  };
}

/** Sets a code from 0 to 1 as a device of the view would, so that claims see it and it stays down through a load. */
export function pressOnView(view: View, code: string, value: number): void {
  const { devices } = partsOf(view);
  if (!devices) throw new TickstageError(`Cannot press "${code}": this view was mounted with input: false.`);
  devices.set(code, value);
}
