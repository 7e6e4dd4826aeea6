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

/** Whether this machine only watches a match. Its page can then send the game no events. */
export function isSpectating(game: Game): boolean {
  return worldOf(game).match?.isSpectator ?? false;
}

/**
 * For each player at this machine, the codes that devices give to each action. In a match there is one such player.
 * Otherwise the keys of the game's `input` are the first player's alone, so the others' lack them.
 */
export function localBindings(game: Game): Readonly<Record<string, readonly string[]>>[] {
  const { inputs, input } = worldOf(game);
  if (input.players.detached) return [input.players.detached.bindings];
  return inputs.map(({ player, bindings, ownActions }) =>
    Object.fromEntries(
      Object.entries(bindings).map(([action, codes]) => [
        action,
        player === 0 || ownActions.has(action) ? codes : codes.filter((code) => /^Pad\D/.test(code)),
      ]),
    ),
  );
}

/** Sets a code from 0 to 1 as a device of the view would, so that claims see it and it stays down through a load. */
export function pressOnView(view: View, code: string, value: number): void {
  const { devices } = partsOf(view);
  if (!devices) throw new TickstageError(`Cannot press "${code}": this view was mounted with input: false.`);
  devices.set(code, value);
}
