import { createSaveSlots, type Game, record } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import { mountDialogue, storyOf } from 'tickstage/ink';
import { portraits } from './assets.js';
import { type Bookmark, saveMenu } from './save-menu.js';
import { Tale } from './tale.js';
import theme from './theme.css?inline';

/** Adds the dialogue box, rollback and the save menu. The world knows nothing of any of them. */
export function attach(game: Game, view: View): () => void {
  const story = storyOf(game, Tale);
  const rollback = record(game);
  const slots = createSaveSlots<Bookmark>(game, indexedDbStorage('tickstage-forty-seconds'));
  const menu = saveMenu(slots, () => ({ chapter: story.variables.chapter, line: story.line, at: new Date() }));
  menu.append(Object.assign(document.createElement('style'), { textContent: theme }));

  // On an upright phone the box would cover the whole picture, so there it goes underneath.
  const narrow = matchMedia('(width < 34rem)');
  const shelf = Object.assign(document.createElement('div'), { className: 'halt-shelf' });
  view.canvas.closest('section')?.after(shelf);
  const mountBox = () =>
    mountDialogue(view, Tale, {
      portraits,
      rollback,
      profile: slots.profile,
      parent: narrow.matches ? shelf : undefined,
    });
  let box = mountBox();
  narrow.onchange = () => {
    box.dispose();
    box = mountBox();
  };
  view.overlay.after(menu);
  const hint = game
    .select(() => game.named('nell')?.matches('roaming') ?? false)
    .subscribe((isRoaming) => shelf.classList.toggle('roaming', isRoaming));

  return () => {
    narrow.onchange = null;
    hint.unsubscribe();
    box.dispose();
    rollback.stop();
    menu.remove();
    shelf.remove();
  };
}
