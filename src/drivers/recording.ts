/** Options of `record`. */
export interface RecordOptions {
  /** What the recording may hold in memory: 32 MiB by default. Past it, old keyframes are thinned, and then the oldest steps forgotten. */
  maxBytes?: number;
  /** Steps between keyframes: 60 by default. Fewer make `seek` faster. */
  keyframeEvery?: number;
}

/** A game's past, as keyframes and a journal of all that came from outside. */
export interface Recording {
  /** The steps that `seek` can reach. */
  readonly firstStep: number;
  readonly lastStep: number;
  /** What it holds in memory, roughly. */
  readonly bytes: number;
  /** Goes back so many steps, or to `firstStep`. */
  rewind(steps: number): void;
  /**
   * Puts the game where it was when that step had ended. From there, stepping plays the recorded future, until new
   * input or `discardFuture` ends it.
   */
  seek(step: number): void;
  /** Remembers this moment for `back` and `undo`; in mid-step, the end of the step. */
  mark(name?: string): void;
  /**
   * Goes back to the last mark before this moment, or so many marks, or the first. With a name, only marks of that name
   * count. False if there is none.
   */
  back(marks?: number, name?: string): boolean;
  /**
   * Goes to the last mark of that name, or without one, removes it and discards the future. A mark that a handler made
   * leads to before the step or send that ran the handler. False if there is none.
   */
  undo(name?: string): boolean;
  /** Forgets all that came after this moment, and gives the player control. */
  discardFuture(): void;
  /** The recording as text, for `replay`. */
  export(): string;
  /** Stops recording or replaying, and lets go of the memory. */
  stop(): void;
}
