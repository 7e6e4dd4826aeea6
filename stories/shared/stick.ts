import type { Game } from 'tickstage';
import type { View } from 'tickstage/browser';
import { mountTouchControls } from 'tickstage/menus';

/** A story's `attach`: on a touch screen, a stick to walk with, and a button if the game can jump. */
export function addStick(game: Game, view: View): () => void {
  const buttons = 'jump' in game.input.bindings ? [{ code: 'Jump', label: 'Jump' }] : [];
  return mountTouchControls(view, { stick: true, buttons }).dispose;
}
