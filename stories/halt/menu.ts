import type { SaveSlots } from 'tickstage';
import type { View } from 'tickstage/browser';
import { type Dialogue, storyOf, storyText } from 'tickstage/ink';
import { createSettings, menuLabels, openMenu, openSaveMenu } from 'tickstage/menus';
import { languages } from './languages.js';
import { Tale } from './tale.js';

/** What the menu shows of a slot. */
export interface Bookmark {
  readonly chapter: string;
  readonly line: string;
  /** Of the line. */
  readonly language?: string;
}

const { term } = languages;

const common = {
  lang: () => languages.current,
  labels: () => Object.fromEntries(Object.entries(menuLabels).map(([key, english]) => [key, term(english)])),
};

/** Adds a menu of saves and settings, which a button and the `menu` action open. Returns what takes it away. */
export function addMenu(view: View, slots: SaveSlots<Bookmark>, dialogue: Dialogue): () => void {
  const { game } = view;
  const settings = createSettings(view, {
    ...common,
    profile: slots.profile,
    dialogue,
    languages,
    volumes: () => ({ music: term('Music'), effects: term('Effects') }),
  });
  const openSaves = (onLoad: () => void) =>
    openSaveMenu(view, {
      ...common,
      slots,
      onLoad,
      meta: () => ({
        chapter: storyOf(game, Tale).variables.chapter,
        line: storyText(game, Tale, languages).line.text,
        language: languages.current,
      }),
      describe: ({ chapter, line, language = 'en' }) => [term(chapter), language === languages.current ? line : ''],
    });

  const opener = Object.assign(document.createElement('button'), { className: 'halt-menu', ariaHasPopup: 'dialog' });
  const open = () => {
    const menu = openMenu(view, {
      ...common,
      title: () => term('Forty Seconds'),
      closeOn: 'menu',
      items: () => [
        { label: term('Saved games'), keepOpen: true, onSelect: () => openSaves(() => menu.close()) },
        { label: term('Settings'), keepOpen: true, onSelect: settings.open },
      ],
      onClose() {
        changes.unsubscribe();
        // Back on the button, the focus would keep Enter from the story.
        opener.blur();
      },
    });
    const changes = languages.current$.subscribe(() => menu.refresh());
  };
  opener.onclick = open;
  // A click leaves the focus in the story, which then gets it back from the menu.
  opener.onmousedown = (event) => event.preventDefault();
  view.overlay.after(opener);

  const subscription = languages.current$.subscribe((lang) =>
    Object.assign(opener, { lang, textContent: term('Menu') }),
  );
  subscription.add(game.phase$('endStep').subscribe(() => game.input.pressed('menu') && !game.replaying && open()));
  return () => {
    subscription.unsubscribe();
    opener.remove();
  };
}
