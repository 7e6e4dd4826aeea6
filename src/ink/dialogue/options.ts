import { type Recording, type SaveSlots, TickstageError } from '../../index.js';
import { checkKeys, checkPositive, checkText } from '../../utils/index.js';

/** The box's own words, to translate. */
export interface DialogueLabels {
  /** What a screen reader calls the box, and the list of choices. */
  dialogue: string;
  choices: string;
  /** The buttons. */
  next: string;
  back: string;
  backlog: string;
  auto: string;
  skip: string;
  close: string;
}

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
  /** `slots.profile`, to remember which lines were read. Without it they are forgotten with the box. */
  profile?: SaveSlots['profile'];
  labels?: Partial<DialogueLabels>;
  /** An element of the page to put the box in, instead of over the game. */
  parent?: HTMLElement;
}

/** A dialogue box on the page. */
export interface Dialogue {
  /** Takes the box away. Disposing its view does this too. */
  dispose(): void;
}

export const DEFAULT_LABELS: DialogueLabels = {
  dialogue: 'Dialogue',
  choices: 'Choices',
  next: 'Next',
  back: 'Back',
  backlog: 'Log',
  auto: 'Auto',
  skip: 'Skip',
  close: 'Close',
};

export function checkOptions(options: DialogueOptions): void {
  const { portraits = {}, charactersPerSecond = Infinity, labels = {}, profile, parent } = options;
  const allowed = ['portraits', 'charactersPerSecond', 'auto', 'rollback', 'profile', 'labels', 'parent'];
  checkKeys(options, allowed, 'mountDialogue');
  checkKeys(labels, Object.keys(DEFAULT_LABELS), 'The labels of mountDialogue');
  for (const [name, label] of Object.entries(labels)) checkText(label, `The label "${name}"`);
  for (const [name, url] of Object.entries(portraits)) checkText(url, `The URL of portrait "${name}"`);
  if (charactersPerSecond !== Infinity) checkPositive(charactersPerSecond, 'The charactersPerSecond of mountDialogue');
  if (profile && typeof profile.get !== 'function')
    throw new TickstageError('The profile of mountDialogue must be createSaveSlots(game).profile.');
  if (parent !== undefined && typeof parent?.append !== 'function')
    throw new TickstageError(`The parent of mountDialogue must be an element of the page, but is ${parent}.`);
}
