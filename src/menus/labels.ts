import { checkKeys, checkText } from '../utils/index.js';

/** The menus' own words. In each, `{name}` stands for the slot, action or player that it is about. */
export const ENGLISH = {
  close: 'Close',
  cancel: 'Cancel',
  confirm: 'OK',
  on: 'On',
  off: 'Off',
  saves: 'Saved games',
  save: 'Save',
  load: 'Load',
  slot: 'Slot {name}',
  saveIn: 'Save in slot {name}',
  loadFrom: 'Load slot {name}',
  empty: 'Empty',
  damaged: 'Damaged',
  saved: 'Saved in slot {name}.',
  notSaved: 'Nothing was saved.',
  notLoaded: 'That save could not be loaded.',
  noStorage: 'The saves cannot be read.',
  askOverwrite: 'Overwrite slot {name}?',
  overwrite: 'Overwrite',
  settings: 'Settings',
  volume: 'Volume',
  textSpeed: 'Text speed',
  instant: 'Instant',
  language: 'Language',
  notKept: 'This lasts only until the page is closed.',
  controls: 'Controls',
  columns: 'Each action has a key, and then a gamepad button.',
  player: 'Player',
  playerNumber: 'Player {name}',
  keyFor: 'Key for {name}',
  buttonFor: 'Gamepad button for {name}',
  unbound: 'None',
  pressKey: 'Press a key for {name}',
  pressButton: 'Press a gamepad button for {name}',
  swapped: 'Swapped with {name}.',
  reset: 'Reset all',
  askReset: 'Reset all controls?',
  stick: 'Stick',
};

/** The words that menus bring themselves, to translate. `{name}` in one stands for a slot, an action or a player's number. */
export type MenuLabels = typeof ENGLISH;

/** A value, or a function that gives it anew whenever the menu is refreshed, as after a change of language. */
export type Live<Value> = Value | (() => Value);

export function current<Value>(value: Live<Value>): Value {
  return typeof value === 'function' ? (value as () => Value)() : value;
}

export type Say = (label: keyof MenuLabels, name?: string) => string;

export function labelsOf(labels: Live<Partial<MenuLabels>> = {}): Say {
  checkKeys(current(labels), Object.keys(ENGLISH), 'The labels of a menu');
  for (const [key, label] of Object.entries(current(labels))) checkText(label, `The label "${key}"`);
  return (label, name = '') => (current(labels)[label] ?? ENGLISH[label]).replaceAll('{name}', () => name);
}
