import { type Recording, type SaveSlots, TickstageError } from '../../index.js';
import { checkKeys, checkPositive, checkText } from '../../utils/index.js';
import { DEFAULT_LABELS, type DialogueLabels } from '../text/labels.js';
import { checkLanguages, type Languages } from '../text/languages.js';

/** Options of `mountDialogue`. */
export interface DialogueOptions {
  /** Image URLs, by the name in a `portrait` tag or else the `speaker` tag. */
  portraits?: Readonly<Record<string, string>>;
  /** The typewriter's speed: 45 by default. `Infinity` shows each line at once. */
  charactersPerSecond?: number;
  /** Whether auto-advance is on at first. */
  auto?: boolean;
  /** The result of `record(game)`. With it, the player can go back line by line. */
  rollback?: Recording;
  /**
   * How to go back while the box is hidden: by Back's keys, unless the game binds them, which is the default; by those
   * and a button in the corner; or not at all.
   */
  backWhenHidden?: 'keys' | 'button' | 'never';
  /** The result of `createLanguages`. The box shows the current one, and follows a change at once. */
  languages?: Languages;
  /** URLs of sound files, by the name in a `voice` tag or else the line's id. `fr/NAME` comes first in French. */
  voices?: Readonly<Record<string, string>>;
  /** `slots.profile`, to remember which lines were read. Without it they are forgotten with the box. */
  profile?: SaveSlots['profile'];
  labels?: Partial<DialogueLabels>;
  /** An element of the page to put the box in, instead of over the game. */
  parent?: HTMLElement;
}

/** A dialogue box on the page. */
export interface Dialogue {
  /** The typewriter's speed. Setting it takes effect in mid-line. */
  charactersPerSecond: number;
  /** Takes the box away. Disposing its view does this too. */
  dispose(): void;
}

export function checkSpeed(charactersPerSecond: number): number {
  return charactersPerSecond === Infinity
    ? Infinity
    : checkPositive(charactersPerSecond, 'The charactersPerSecond of the dialogue box');
}

const OPTIONS = [
  ...['portraits', 'charactersPerSecond', 'auto', 'rollback', 'backWhenHidden', 'profile', 'labels', 'parent'],
  ...['languages', 'voices'],
];

export function checkOptions(options: DialogueOptions): void {
  const { portraits = {}, voices = {}, labels = {}, backWhenHidden = 'keys', profile, parent } = options;
  checkKeys(options, OPTIONS, 'mountDialogue');
  checkKeys(labels, Object.keys(DEFAULT_LABELS), 'The labels of mountDialogue');
  for (const [name, label] of Object.entries(labels)) checkText(label, `The label "${name}"`);
  for (const [name, url] of Object.entries(portraits)) checkText(url, `The URL of portrait "${name}"`);
  for (const [name, url] of Object.entries(voices)) checkText(url, `The URL of voice "${name}"`);
  checkSpeed(options.charactersPerSecond ?? Infinity);
  checkLanguages(options.languages, 'mountDialogue');
  if (!['keys', 'button', 'never'].includes(backWhenHidden)) {
    throw new TickstageError(
      `The backWhenHidden of mountDialogue must be 'keys', 'button' or 'never', but is ${backWhenHidden}.`,
    );
  }
  if (profile && typeof profile.get !== 'function')
    throw new TickstageError('The profile of mountDialogue must be createSaveSlots(game).profile.');
  if (parent !== undefined && typeof parent?.append !== 'function')
    throw new TickstageError(`The parent of mountDialogue must be an element of the page, but is ${parent}.`);
}
