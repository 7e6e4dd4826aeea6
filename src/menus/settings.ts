import type { View } from '../browser/index.js';
import { type SaveSlots, TickstageError } from '../index.js';
import { checkKeys, checkView, isPlainObject } from '../utils/index.js';
import { changedBindings, defaultBindings, restoreBindings } from './bindings.js';
import { checkActions, openControlsMenu } from './controls-menu.js';
import { current, type Live, labelsOf } from './labels.js';
import { COMMON_OPTIONS, commonOf, MenuDialog } from './menu.js';
import type { CommonMenuOptions, Menu, MenuItem, MenuOptions } from './types.js';

/** Options of `createSettings`. The menu has a row for each thing that is given. */
export interface SettingsOptions extends CommonMenuOptions {
  /** `slots.profile`, to keep the settings. Without it they last as long as the view. */
  profile?: SaveSlots['profile'];
  /** A slider for each bus, with its label: by default one for `master`. */
  volumes?: Live<Readonly<Record<string, string>>>;
  /** The result of `mountDialogue`, for the text speed. */
  dialogue?: { charactersPerSecond: number };
  /** The result of `createLanguages`, or any object of this shape. */
  languages?: { readonly list: readonly { readonly code: string; readonly name: string }[]; current: string };
  /** The actions that the player may rebind, each with its label. */
  actions?: Live<Readonly<Record<string, string>>>;
  /** Rows of your own, which come last. */
  items?: MenuOptions['items'];
}

/** The player's settings. They are no part of the world. */
export interface Settings {
  /** Resolves once the kept settings are in force. It never rejects: without storage, the defaults stay. */
  readonly ready: Promise<void>;
  open(): Menu;
}

/** What the player has chosen. All else follows the game's defaults, also those of a later version. */
interface Chosen {
  volumes?: Record<string, number>;
  charactersPerSecond?: number;
  language?: string;
  /** Of the first player, and of each other. */
  bindings?: unknown;
  otherBindings?: unknown;
}

const KEY = 'menus.settings';
const SPEEDS = [10, 20, 30, 45, 60, 90, 140, Infinity];

/** Puts the settings that were kept in force, and gives the menu that changes them. Call it once, after `mount`. */
export function createSettings(view: View, options: SettingsOptions = {}): Settings {
  checkView(view);
  checkKeys(
    options,
    [...COMMON_OPTIONS, 'profile', 'volumes', 'dialogue', 'languages', 'actions', 'items'],
    'createSettings',
  );
  const say = labelsOf(options.labels);
  const { profile, dialogue, languages, actions, volumes = () => ({ master: say('volume') }) } = options;
  if (profile && typeof profile.get !== 'function')
    throw new TickstageError('The profile of createSettings must be createSaveSlots(game).profile.');
  if (dialogue && typeof dialogue.charactersPerSecond !== 'number')
    throw new TickstageError('The dialogue of createSettings must be the result of mountDialogue.');
  if (languages && !Array.isArray(languages.list))
    throw new TickstageError('The languages of createSettings must be the result of createLanguages.');
  checkActions(view, current(actions) ?? {});
  // Throws for a bus that the game lacks.
  for (const bus of Object.keys(current(volumes))) view.volumeOf(bus);
  defaultBindings(view.game, 0);
  const common = {
    lang: languages && (() => languages.current),
    ...Object.fromEntries(Object.entries(commonOf(options)).filter(([, value]) => value !== undefined)),
  };
  const speeds = [...new Set([...SPEEDS, dialogue?.charactersPerSecond ?? Infinity])].sort((a, b) => a - b);
  let chosen: Chosen = {};
  let shown: Menu | undefined;

  /** What was kept may be damaged, or name what the game no longer has. */
  const apply = ({ volumes: levels, charactersPerSecond: speed, language }: Chosen): void => {
    for (const bus of Object.keys(current(volumes))) {
      const level = levels?.[bus];
      if (typeof level === 'number' && level >= 0 && level <= 1) view.setVolume(bus, level);
    }
    if (dialogue && typeof speed === 'number' && speed > 0) dialogue.charactersPerSecond = speed;
    if (languages?.list.some(({ code }) => code === language)) languages.current = language as string;
  };

  const restore = async (): Promise<void> => {
    const stored = await profile?.get(KEY).catch(() => undefined);
    if (!isPlainObject(stored) || view.signal.aborted) return;
    const kept = stored as Chosen;
    if (!chosen.bindings)
      restoreBindings(view.game, [kept.bindings, ...(Array.isArray(kept.otherBindings) ? kept.otherBindings : [])]);
    // Whatever the player has changed in the meantime wins.
    chosen = { ...kept, ...chosen, volumes: { ...kept.volumes, ...chosen.volumes } };
    apply(chosen);
    shown?.refresh();
  };
  const ready = restore();

  const choose = (change: Chosen, menu = shown): void => {
    chosen = { ...chosen, ...change };
    apply(change);
    ready.then(() => profile?.set(KEY, chosen)).catch(() => menu?.say(say('notKept')));
  };

  const keepBindings = (menu: Menu): void => {
    const [bindings, ...others] = changedBindings(view.game);
    // In a match the others are not at this machine, and keep what they had.
    choose({ bindings, ...(others.length > 0 && { otherBindings: others }) }, menu);
  };

  const volumeRow = ([bus, label]: [string, string]): MenuItem => ({
    label,
    value: view.volumeOf(bus),
    step: 0.05,
    onChange: (level: number) => choose({ volumes: { ...chosen.volumes, [bus]: level } }),
  });
  const speedRow = ({ charactersPerSecond: speed }: { charactersPerSecond: number }): MenuItem => ({
    label: say('textSpeed'),
    value: speeds.findIndex((each) => each >= speed),
    max: speeds.length - 1,
    step: 1,
    text: speed === Infinity ? say('instant') : `${speed}/s`,
    onChange: (index: number) => choose({ charactersPerSecond: speeds[index] }),
  });
  const items = (): (MenuItem | false | undefined)[] => [
    ...Object.entries(current(volumes)).map(volumeRow),
    dialogue && speedRow(dialogue),
    languages && {
      label: say('language'),
      value: languages.current,
      options: languages.list.map(({ code, name }) => ({ value: code, label: name, lang: code })),
      onChange: (language: string) => choose({ language }),
    },
    actions && {
      label: say('controls'),
      keepOpen: true,
      onSelect: () =>
        openControlsMenu(view, {
          ...common,
          actions,
          onChange: keepBindings,
        }),
    },
    ...(current(options.items) ?? []),
  ];

  return {
    ready,
    open() {
      if (!shown?.isOpen) shown = new MenuDialog(view, { ...common, title: () => say('settings'), items });
      return shown;
    },
  };
}
