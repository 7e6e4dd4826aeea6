import type { View } from '../browser/index.js';
import { type SaveSlots, type SlotInfo, TickstageError } from '../index.js';
import { checkKeys, checkText, messageOf } from '../utils/index.js';
import { askToConfirm } from './confirm.js';
import { current, labelsOf, type MenuLabels } from './labels.js';
import { COMMON_OPTIONS, commonOf, MenuDialog } from './menu.js';
import type { CommonMenuOptions, Menu, MenuButton, MenuEntry } from './types.js';

/** Options of `openSaveMenu`. */
export interface SaveMenuOptions<Meta extends object = object> extends CommonMenuOptions {
  /** The result of `createSaveSlots`. */
  slots: SaveSlots<Meta>;
  /** The slots that the player saves in: `['1', '2', '3']` by default. Any other save, such as an autosave, can only be loaded. */
  names?: readonly string[];
  /** Leaves the other button out, as on a title screen. */
  only?: 'save' | 'load';
  /** Plain data to keep with a save. The menu adds `at`, a `Date`, and `thumbnail`, a data URL. */
  meta?(): Meta;
  /** Lines that tell the player what a slot holds. */
  describe?(meta: Meta): readonly string[];
  /** Called after a load, which has closed this menu: the place to close the one underneath. */
  onLoad?(name: string): void;
  onClose?(): void;
}

/** Twice the width at which it is shown. */
const THUMBNAIL_WIDTH = 192;

/** A small picture of the game as it is now, as a data URL of a few kilobytes. It has nothing of the page's DOM. */
export function thumbnailOf(view: View): string {
  const { width, height } = view.game;
  const scale = THUMBNAIL_WIDTH / Math.max(width, height);
  const small = Object.assign(document.createElement('canvas'), {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const context = small.getContext('2d') as CanvasRenderingContext2D;
  view.render();
  context.imageSmoothingQuality = 'high';
  context.drawImage(view.canvas, 0, 0, small.width, small.height);
  return small.toDataURL('image/jpeg', 0.8);
}

/** Opens the slots, with a thumbnail and a date for each. It asks before it overwrites one, even a damaged one. */
export function openSaveMenu<Meta extends object>(view: View, options: SaveMenuOptions<Meta>): Menu {
  checkKeys(
    options,
    [...COMMON_OPTIONS, 'slots', 'names', 'only', 'meta', 'describe', 'onLoad', 'onClose'],
    'openSaveMenu',
  );
  const { slots, names = ['1', '2', '3'], only, onClose } = options;
  if (typeof slots?.list !== 'function')
    throw new TickstageError('The slots of openSaveMenu must be the result of createSaveSlots.');
  if (only !== undefined && only !== 'save' && only !== 'load')
    throw new TickstageError(`The "only" of openSaveMenu must be 'save' or 'load', but is ${only}.`);
  for (const name of names) checkText(name, 'The name of a slot');
  const say = labelsOf(options.labels);
  /** Undefined until they have been read. */
  let saved: SlotInfo<Meta>[] | undefined;
  let isBusy = false;

  const find = (name: string): SlotInfo<Meta> | undefined => saved?.find((slot) => slot.name === name);
  const list = async (): Promise<void> => {
    saved = await slots.list();
    menu.refresh();
  };
  const failed = (label: keyof MenuLabels) => (error: unknown) => menu.say(`${say(label)} ${messageOf(error)}`);
  const alone = (work: () => Promise<void>, failure: keyof MenuLabels) => async (): Promise<void> => {
    if (isBusy) return;
    isBusy = true;
    menu.say('');
    await work().catch(failed(failure));
    isBusy = false;
  };

  const detailsOf = (slot: SlotInfo<Meta> | undefined): string[] => {
    if (!slot || slot.error) return saved ? [say(slot ? 'damaged' : 'empty')] : [];
    const { at } = (slot.meta ?? {}) as { at?: unknown };
    const isDate = at instanceof Date && Number.isFinite(at.getTime());
    const when = isDate ? [at.toLocaleString(current(options.lang), { dateStyle: 'medium', timeStyle: 'short' })] : [];
    return [...when, ...((slot.meta && options.describe?.(slot.meta)) ?? [])].filter(Boolean);
  };

  const save = async (name: string): Promise<void> => {
    // Afresh, for the list may not have come yet, or another tab may have saved since.
    await list();
    if (!menu.isOpen) return;
    const question = {
      title: say('askOverwrite', name),
      text: detailsOf(find(name)).join(' · '),
      confirm: say('overwrite'),
    };
    if (find(name) && !(await askToConfirm(view, { ...commonOf(options), ...question }))) return;
    const meta = { ...options.meta?.(), at: new Date(), thumbnail: thumbnailOf(view) } as Meta;
    const isWritten = await slots.save(name, meta);
    await list();
    menu.say(isWritten ? say('saved', name) : say('notSaved'));
  };
  const load = async (name: string): Promise<void> => {
    await slots.load(name);
    menu.close();
    options.onLoad?.(name);
  };

  const rowOf = (name: string): MenuEntry => {
    const slot = find(name);
    const { thumbnail } = (slot?.meta ?? {}) as { thumbnail?: unknown };
    const buttons: MenuButton[] = [];
    if (only !== 'load' && names.includes(name))
      buttons.push({
        label: say('save'),
        name: say('saveIn', name),
        keepOpen: true,
        onSelect: alone(() => save(name), 'notSaved'),
      });
    if (only !== 'save') {
      const disabled = !slot || slot.error !== undefined;
      buttons.push({
        label: say('load'),
        name: say('loadFrom', name),
        disabled,
        keepOpen: true,
        onSelect: alone(() => load(name), 'notLoaded'),
      });
    }
    // A slot may come from elsewhere, and must not make the page fetch anything.
    const image = typeof thumbnail === 'string' && thumbnail.startsWith('data:image/') ? thumbnail : null;
    return { label: say('slot', name), details: detailsOf(slot), image, buttons };
  };

  const menu: MenuDialog = new MenuDialog(view, {
    ...commonOf(options),
    onClose,
    title: () => say(only ?? 'saves'),
    items: () => [...new Set([...names, ...(only === 'save' ? [] : (saved ?? [])).map(({ name }) => name)])].map(rowOf),
  });
  // Until the list has come, there is nothing to load, and Close has the highlight.
  list().then(() => only === 'load' && menu.isOpen && menu.press('Home'), failed('noStorage'));
  return menu;
}
