import type { Game } from 'tickstage';
import type { View } from 'tickstage/browser';
import { askToConfirm, type Menu } from 'tickstage/menus';
import { addPauseMenu } from '../shared/pause-menu.js';
import { Director } from './director.js';

/** The pause menu and the touch controls. They are DOM, and tell the world what was chosen by tags. */
export function attach(game: Game, view: View): () => void {
  const quit = async (menu: Menu): Promise<void> => {
    const question = { title: 'Quit to title?', text: 'This adventure will be lost.', confirm: 'Quit' };
    if (!(await askToConfirm(view, question))) return;
    menu.close();
    game.broadcast('onWayOut', null, { to: 'title' });
  };
  return addPauseMenu(view, {
    name: 'tickstage-emberwake',
    actions: { attack: 'Attack', roll: 'Roll' },
    buttons: [
      { code: 'ButtonAttack', label: 'Attack' },
      { code: 'ButtonRoll', label: 'Roll' },
    ],
    items: [
      { label: 'Back to the campfire', onSelect: () => game.broadcast('onRetry', null) },
      { label: 'Quit to title', keepOpen: true, onSelect: quit },
    ],
    mayOpen: () => game.named('hero') !== undefined && (game.first(Director)?.matches('playing') ?? false),
  });
}
