import { combineLatest } from 'rxjs';
import { createSaveSlots, type Game, record } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import { mountDialogue, storyOf, storyText } from 'tickstage/ink';
import { portraits } from './assets.js';
import { languages } from './languages.js';
import { type Bookmark, saveMenu } from './save-menu.js';
import { Tale } from './tale.js';
import theme from './theme.css?inline';

/** Adds the dialogue box, rollback and the save menu. The world knows nothing of any of them. */
export function attach(game: Game, view: View): () => void {
  const story = storyOf(game, Tale);
  const rollback = record(game);
  const slots = createSaveSlots<Bookmark>(game, indexedDbStorage('tickstage-forty-seconds'));
  const menu = saveMenu(slots, () => ({
    chapter: languages.term(story.variables.chapter),
    line: storyText(game, Tale, languages).line.text,
    at: new Date(),
  }));
  menu.append(Object.assign(document.createElement('style'), { textContent: theme }));

  const box = mountDialogue(view, Tale, {
    portraits,
    languages,
    rollback,
    backWhenHidden: 'button',
    profile: slots.profile,
  });
  view.overlay.after(menu);

  // The theme shows it on an upright phone, in the room that the box has left.
  const hint = Object.assign(document.createElement('p'), { className: 'halt-hint' });
  view.overlay.after(hint);
  const isRoaming$ = game.select(() => game.named('nell')?.matches('roaming') ?? false);
  const hints = combineLatest([isRoaming$, languages.current$]).subscribe(([isRoaming]) => {
    hint.textContent = isRoaming ? languages.term('Tap the platform to walk, or a person to talk.') : '';
  });

  return () => {
    hints.unsubscribe();
    box.dispose();
    rollback.stop();
    menu.remove();
    hint.remove();
  };
}
