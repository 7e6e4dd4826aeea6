import { tagValue } from '../tags.js';

export interface Look {
  readonly sprite: string;
  /** Of its middle, as a share of the screen's width. */
  readonly x: number;
  readonly flipped: boolean;
}

/** The background, or one character. How far it has dissolved follows from the step count. */
export interface Slot {
  readonly name: string;
  /** Null once it has left. */
  readonly look: Look | null;
  readonly before: Look | null;
  readonly since: number;
  readonly steps: number;
}

/** What is on the stage. It is replaced, never changed. */
export interface StageState {
  readonly background: Slot;
  /** From back to front. */
  readonly characters: readonly Slot[];
  /** The character who says the line, or empty. */
  readonly speaker: string;
}

export const EMPTY_STAGE: StageState = {
  background: { name: '', look: null, before: null, since: 0, steps: 0 },
  characters: [],
  speaker: '',
};

/** Who on the stage says a line: the one whose sprite its `portrait` tag names, or else its `speaker`. */
export function speakerOf(characters: readonly Slot[], tags: readonly string[]): Slot | undefined {
  const standing = characters.filter(({ look }) => look).sort((a, b) => b.name.length - a.name.length);
  const portrait = `${tagValue(tags, 'portrait')?.toLowerCase()}_`;
  const speaker = tagValue(tags, 'speaker')?.toLowerCase().replace(/\s+/g, '_');
  return (
    standing.find(({ name }) => portrait.startsWith(`${name.toLowerCase()}_`)) ??
    standing.find(({ name }) => name.toLowerCase() === speaker)
  );
}
