import type { Game } from 'tickstage';
import { nameOfBinding } from 'tickstage/menus';
import { byId } from './dom.js';

/** Keeps the keys that are printed under a story true when its settings rebind them. Call it before they are restored. */
export function followBindings(game: Game): void {
  const nameOf = (action: string): string => nameOfBinding(game, action).replace('Escape', 'Esc');
  const actionsByKey = new Map(Object.keys(game.input.bindings).map((action) => [nameOf(action), action]));
  let shown: object | undefined;
  game.settled$.subscribe(() => {
    if (shown === game.input.bindings) return;
    shown = game.input.bindings;
    for (const key of byId('controls').querySelectorAll('kbd')) {
      key.dataset.usual ??= key.textContent;
      const action = actionsByKey.get(key.dataset.usual);
      if (action) key.textContent = nameOf(action) || 'None';
    }
  });
}
