/** Options of `record`. */
export interface RecordOptions {
  /** What the recording may hold in memory: 32 MiB by default. Past it, the oldest steps are forgotten. */
  maxBytes?: number;
  /** Steps between keyframes: by default 60 in a small world and 1,800 in a large one. Fewer make `seek` faster. */
  keyframeEvery?: number;
}

/** A game's past, as keyframes and a journal of all that came from outside. */
export interface Recording {
  /** The steps that `seek` can reach. */
  readonly firstStep: number;
  readonly lastStep: number;
  /** What it holds in memory, at two bytes a character. */
  readonly bytes: number;
  /** Goes back so many steps, or to `firstStep`. */
  rewind(steps: number): void;
  /**
   * Puts the game where it was when that step had ended. From there, stepping plays the recorded future, until new
   * input or `discardFuture` ends it.
   */
  seek(step: number): void;
  /** Remembers this moment for `back`; in mid-step, the end of the step. */
  mark(): void;
  /** Goes back to the last mark before this moment, or so many marks, or the first. False if there is none. */
  back(marks?: number): boolean;
  /** Forgets all that came after this moment, and gives the player control. */
  discardFuture(): void;
  /** The recording as text, for `replay`. */
  export(): string;
  /** Stops recording or replaying, and lets go of the memory. */
  stop(): void;
}
