import type { Game, Instance, Untyped } from '../index.js';
import type { InkStageOptions } from './stage/options.js';

/** What a command returns to make the story wait. */
export interface InkWait {
  /** A number of steps, a `tag.NAME` broadcast, or an event such as `'arrived'`. */
  readonly until: number | string;
  /** Who gets that event; for one that you send, the story by default. If it is destroyed, the wait is over. */
  readonly from?: Instance;
}

/** What `defineInkStory` takes. */
export interface InkStoryOptions {
  /** The object's name. Each line is broadcast as the tag `NAME.line`, with `{ text, tags }`. */
  name: string;
  /** Compiled ink, as JSON text or parsed. Importing an `.ink` file with the Vite plugin gives this. */
  source: string | object;
  /** Its EXTERNAL functions. Each runs once, after the line before it. It returns a value for ink, a wait or nothing. */
  commands?: Readonly<Record<string, (game: Game, ...args: Untyped[]) => Untyped>>;
  /** The variables and commands through which the game gives terms to translate. Any other text that it gives stays as it is. */
  terms?: readonly string[];
  /** Whether tags such as `<i>` and `<pause>` in its lines and choices are read. Without it they are shown as text. */
  markup?: boolean;
  /** Has the tags `scene`, `background`, `show` and `hide` put backgrounds and characters on the screen. */
  stage?: boolean | InkStageOptions;
  persistent?: boolean;
  runsWhilePaused?: boolean;
}

/** A line or a choice. */
export interface InkText {
  readonly text: string;
  readonly tags: readonly string[];
}

/** A story in a game. It always shows the object's oldest instance; without one it is `'done'`. */
export interface InkStory {
  /** Every line is first `'line'`, also the last before choices. */
  readonly status: 'line' | 'choice' | 'waiting' | 'done';
  /** The latest line as the script has it, and its tags. `storyText` gives it translated and without markup. */
  readonly line: string;
  readonly tags: readonly string[];
  /** Tells this line from others, also after the story is edited elsewhere. */
  readonly lineId: string;
  /** Goes up with each line and each set of choices. */
  readonly turn: number;
  readonly choices: readonly InkText[];
  /** The last 200 lines and picked choices. */
  readonly backlog: readonly (InkText & { readonly chosen: boolean })[];
  /** Its global variables, to read and write. A list reads as the names of its items. */
  readonly variables: Record<string, Untyped>;
  /** Goes on from a line. In any other status it does nothing. */
  advance(): void;
  choose(index: number): void;
  /** Jumps to a knot or `'knot.stitch'`, whatever it was doing. */
  goto(knot: string): void;
}
