import { combineLatest } from 'rxjs';
import { createSaveSlots, type Game, record } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import { mountDialogue } from 'tickstage/ink';
import { portraits } from './assets.js';
import { languages } from './languages.js';
import { addMenu, type Bookmark } from './menu.js';
import { Tale } from './tale.js';
import theme from './theme.css?inline';

/** Adds the dialogue box, rollback and the save menu. The world knows nothing of any of them. */
export function attach(game: Game, view: View): () => void {
  const rollback = record(game);
  const slots = createSaveSlots<Bookmark>(game, indexedDbStorage('tickstage-forty-seconds'));
  const style = Object.assign(document.createElement('style'), { textContent: theme });
  view.root.append(style);

  const box = mountDialogue(view, Tale, {
    portraits,
    languages,
    rollback,
    backWhenHidden: 'button',
    profile: slots.profile,
  });
  const removeMenu = addMenu(view, slots, box);

  // The theme shows it on an upright phone, in the room that the box has left.
  const hint = Object.assign(document.createElement('p'), { className: 'halt-hint' });
  view.overlay.after(hint);
  const isRoaming$ = game.select(() => game.named('nell')?.matches('roaming') ?? false);
  const hints = combineLatest([isRoaming$, languages.current$]).subscribe(([isRoaming, lang]) => {
    hint.lang = lang;
    hint.textContent = isRoaming ? languages.term('Tap the platform to walk, or a person to talk.') : '';
  });

  return () => {
    hints.unsubscribe();
    box.dispose();
    rollback.stop();
    removeMenu();
    style.remove();
    hint.remove();
  };
}
