import type { SaveSlots, SlotInfo } from 'tickstage';

/** What the menu shows of a slot. */
export interface Bookmark {
  readonly chapter: string;
  readonly line: string;
  readonly at: Date;
}

const SLOT_NAMES = ['1', '2', '3'];

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

function summary({ meta, error }: Partial<SlotInfo<Bookmark>> = {}): HTMLElement[] {
  if (!meta) return [make('b', {}, error ? 'Damaged' : 'Empty')];
  const when = meta.at.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [make('b', {}, meta.chapter), make('small', {}, when), make('i', {}, meta.line)];
}

/** A button, and the modal dialog of slots that it opens. The browser traps the focus, and closes it on Escape. */
export function saveMenu(slots: SaveSlots<Bookmark>, bookmark: () => Bookmark): HTMLElement {
  const status = make('p', { role: 'status' });
  const attempt = (work: () => Promise<void>) => () => work().catch((error) => status.replaceChildren(error.message));

  const rows = SLOT_NAMES.map((name) => {
    const save = make('button', { ariaLabel: `Save in slot ${name}` }, 'Save');
    const load = make('button', { ariaLabel: `Load slot ${name}`, disabled: true }, 'Load');
    const about = make('div', {}, ...summary());
    save.onclick = attempt(async () => {
      await slots.save(name, bookmark());
      await refresh();
      status.replaceChildren(`Saved in slot ${name}.`);
    });
    load.onclick = attempt(async () => {
      await slots.load(name);
      dialog.close();
    });
    return { name, about, load, item: make('li', {}, about, save, load) };
  });

  async function refresh(): Promise<void> {
    const saved = await slots.list();
    for (const { name, about, load } of rows) {
      const slot = saved.find((each) => each.name === name);
      about.replaceChildren(...summary(slot));
      load.disabled = !slot?.meta;
    }
  }

  const dialog: HTMLDialogElement = make(
    'dialog',
    { ariaLabel: 'Saved games' },
    make('h2', {}, 'Saved games'),
    make('ol', {}, ...rows.map(({ item }) => item)),
    make('footer', {}, status, make('button', { onclick: () => dialog.close() }, 'Close')),
  );
  // Nell should not wander off behind the menu.
  dialog.onkeydown = (event) => event.stopPropagation();
  // Back on the button, the focus would keep Enter from the story.
  dialog.onclose = () => opener.blur();

  const opener = make('button', { ariaHasPopup: 'dialog' }, 'Saves');
  // A click leaves the focus in the story, which then gets it back from the dialog.
  opener.onmousedown = (event) => event.preventDefault();
  opener.onclick = attempt(() => {
    status.replaceChildren();
    dialog.showModal();
    return refresh();
  });
  return make('div', { className: 'halt-saves' }, opener, dialog);
}
