import type { Instance } from '../index.js';
import type { Renames } from './rename.js';
import type { Place } from './script.js';
import type { StageState } from './stage/state.js';
import type { InkStory, InkText, InkWait } from './story.js';

/** A story's data. The inkjs story can always be rebuilt from `state` and the `ExtraState` beside it. */
export interface StoryVars
  extends Pick<InkStory, 'status' | 'line' | 'tags' | 'lineId' | 'turn' | 'choices' | 'backlog'> {
  /** The last line with words since a goto: what the box shows beside choices. */
  readonly prompt: InkText;
  /** ink's own state, as JSON. */
  readonly state: string;
  readonly places: readonly Place[];
  readonly wait: InkWait | null;
  /** Where to go on from if a load cannot find the saved position. A migration sets it. */
  readonly resumeAt: string | null;
  /** Absent until the first direction, so that a story without any keeps its hash. */
  stage?: StageState;
  /** A migration sets it, and the load uses it up. */
  renamed?: Renames;
}

export type Me = Instance<StoryVars>;

export const NO_TEXT: InkText = { text: '', tags: [] };
export const FRESH_VARS: StoryVars = {
  ...{ status: 'done', line: '', tags: [], lineId: '', turn: 0, choices: [], backlog: [] },
  ...{ prompt: NO_TEXT, state: '', places: [], wait: null, resumeAt: null },
};
