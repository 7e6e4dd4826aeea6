import * as v from 'valibot';
import type { Fields } from '../../api/game-types.js';
import { Count } from '../../state/schema.js';

/** A change of room behind a cover, which closes for `half` steps and then opens for as many. */
export const Transition = v.object({
  /** Null once the cover is opening. */
  room: v.nullable(v.string()),
  args: v.custom<Fields>(() => true),
  /** How many of `half` it has closed. */
  closed: Count,
  half: v.pipe(Count, v.minValue(1)),
  color: Count,
  /** The plugin that draws it. */
  style: v.nullable(v.string()),
  /** Whether the game was paused at the end of its first step. Null until then. */
  beganPaused: v.nullable(v.boolean()),
});
export type Transition = v.InferOutput<typeof Transition>;

/** What a transition's plugin returns from its `setup`. */
export const IS_TRANSITION = 'transition';
