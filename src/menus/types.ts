import type { Live, MenuLabels } from './labels.js';

/** A button of a menu. If its `onSelect` throws or rejects, the menu shows the message. */
export interface MenuButton {
  label: string;
  /** What a screen reader calls it, where the label alone would not tell it from another. */
  name?: string;
  disabled?: boolean;
  /** The menu closes before this is called, unless the button has `keepOpen`. Without it, the button only closes. */
  onSelect?(menu: Menu): unknown;
  /** For a button that opens another menu over this one. */
  keepOpen?: boolean;
}

/** A row that says something, with buttons beside it. */
export interface MenuEntry {
  label: string;
  /** Lines of smaller text. */
  details?: readonly string[];
  /** The URL of a small picture. With `null` its place stays empty. */
  image?: string | null;
  buttons: readonly MenuButton[];
}

/** A slider. */
export interface MenuSlider {
  label: string;
  value: number;
  /** 0, 1 and a tenth of the range by default. */
  min?: number;
  max?: number;
  step?: number;
  /** The value in words: by default a percentage of the range. */
  text?: string;
  onChange(value: number): unknown;
}

/** One of several values. */
export interface MenuChoice {
  label: string;
  value: string;
  options: readonly { readonly value: string; readonly label: string; readonly lang?: string }[];
  onChange(value: string): unknown;
}

/** On or off. */
export interface MenuToggle {
  label: string;
  checked: boolean;
  onChange(checked: boolean): unknown;
}

/** A row of a menu. */
export type MenuItem = MenuButton | MenuEntry | MenuSlider | MenuChoice | MenuToggle;

/** What every kind of menu takes. */
export interface CommonMenuOptions {
  labels?: Live<Partial<MenuLabels>>;
  /** Whether the game stands still while it is open: true by default. */
  pause?: boolean;
  /** Added to the `<dialog>`, for a style of its own. */
  className?: string;
  /** The language of its words, if that is not the page's. */
  lang?: Live<string>;
}

/** Options of `openMenu`. */
export interface MenuOptions extends CommonMenuOptions {
  title: Live<string>;
  /** A paragraph under the title. */
  text?: Live<string>;
  /** As a function, it is asked again after each change that the player makes. Entries that are false are left out. */
  items: Live<readonly (MenuItem | false | undefined)[]>;
  /** With `false` it has no Close button, and Escape and the pad's B do nothing: for a title screen. */
  dismissible?: boolean;
  /** With `false` it has no Close button, for one of its items does that, such as Resume. */
  closeButton?: boolean;
  /** An action of the game, such as `'pause'`, whose keys and buttons close it too. */
  closeOn?: string;
  /** Called once, however it was closed. */
  onClose?(): void;
  /** Called when keys or a pad move the highlight, for a sound. */
  onMove?(): void;
}

/** An open menu. */
export interface Menu {
  readonly element: HTMLDialogElement;
  readonly isOpen: boolean;
  /** Asks its title, text and items again. The highlight stays where it is. */
  refresh(): void;
  /** Shows a line at its foot, which a screen reader reads out. */
  say(text: string): void;
  /** Closes it. Other menus stay as they are. */
  close(): void;
}
