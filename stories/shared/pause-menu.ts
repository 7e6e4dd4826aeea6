import { createSaveSlots } from 'tickstage';
import { indexedDbStorage, type View } from 'tickstage/browser';
import { createSettings, type MenuItem, mountTouchControls, openMenu, type TouchButton } from 'tickstage/menus';

export interface PauseMenuOptions {
  /** Of the storage that keeps the settings. */
  readonly name: string;
  /** What the player may rebind, besides moving and pausing. */
  readonly actions?: Readonly<Record<string, string>>;
  /** Touch buttons besides Pause. */
  readonly buttons?: readonly TouchButton[];
  /** Rows after Resume and Settings. */
  readonly items?: readonly MenuItem[];
  /** How far down the Pause button is, to be clear of what the game draws at the top. */
  readonly top?: string;
  mayOpen?(): boolean;
}

/** The codes for a game's `pause` action. */
export const pause = ['Escape', 'KeyP', 'PadStart', 'ButtonPause'];

const MOVES = { left: 'Left', right: 'Right', up: 'Up', down: 'Down' };

/** Adds touch controls, and a menu with settings that the `pause` action opens. Returns what takes them away. */
export function addPauseMenu(view: View, options: PauseMenuOptions): () => void {
  const { name, actions, buttons = [], items = [], top = '12%', mayOpen = () => true } = options;
  const { game } = view;
  const moves = Object.entries(MOVES).filter(([action]) => action in game.input.bindings);
  const settings = createSettings(view, {
    profile: createSaveSlots(game, indexedDbStorage(name)).profile,
    volumes: { music: 'Music', effects: 'Effects' },
    actions: { ...Object.fromEntries(moves), ...actions, pause: 'Pause' },
  });
  const controls = mountTouchControls(view, {
    stick: game.input.bindings.left.includes('StickLeft'),
    buttons: [...buttons, { code: 'ButtonPause', label: 'Pause', place: 'top' }],
  });
  controls.element.style.setProperty('--touch-top', top);
  const presses = game.phase$('endStep').subscribe(() => {
    if (!game.input.pressed('pause') || game.replaying || !mayOpen()) return;
    openMenu(view, {
      title: 'Paused',
      closeOn: 'pause',
      closeButton: false,
      items: [{ label: 'Resume' }, { label: 'Settings', keepOpen: true, onSelect: settings.open }, ...items],
    });
  });
  return () => {
    presses.unsubscribe();
    controls.dispose();
  };
}
