import { type Game, type Recording, recordingOf, TickstageError } from '../../index.js';

/** Where a story is: a turn counts only within one instance. */
export interface Stop {
  readonly id: number;
  readonly turn: number;
}

/** The name of the box's marks, which keeps them apart from the game's own. */
const MARK = 'dialogue';

/** Marks each line and set of choices on a recording, and goes back to them. */
export class Rollback {
  /** Oldest first. The recording has the marks, but does not list them. */
  private marked: (Stop & { readonly step: number })[] = [];

  constructor(
    private readonly game: Game,
    private readonly recording: Recording,
    /** Undefined while there is nothing to read. */
    private readonly stop: () => Stop | undefined,
    signal: AbortSignal,
  ) {
    if (!this.isRecording)
      throw new TickstageError("The rollback of mountDialogue must be record(game) of the view's game, not stopped.");
    const loads = game.loaded$.subscribe(() => {
      if (!game.seeking) this.marked = [];
    });
    signal.addEventListener('abort', () => loads.unsubscribe());
  }

  get possible(): boolean {
    // While there is nothing to read, the last mark is already in the past.
    return this.marked.length > (this.stop() ? 1 : 0);
  }

  /** Forgets the marks that a rewind has undone or the recording has dropped, and marks a new stop. */
  follow(): void {
    if (!this.isRecording) {
      this.marked = [];
      return;
    }
    const now = this.stop();
    const step = this.game.stepCount;
    const { firstStep } = this.recording;
    this.marked = this.marked.filter((mark) => mark.step >= firstStep && mark.step <= step && !isBefore(now, mark));
    if (!now || (this.marked.length > 0 && !isBefore(this.marked.at(-1), now))) return;
    this.recording.mark(MARK);
    this.marked.push({ ...now, step });
  }

  back(): void {
    const from = this.stop();
    if (!this.possible) return;
    // Passes the mark of the current line.
    while (this.recording.back(1, MARK) && from && !isBefore(this.stop(), from));
    // Otherwise the recorded future would play, and answer for the player.
    this.recording.discardFuture();
  }

  private get isRecording(): boolean {
    return recordingOf(this.game) === this.recording;
  }
}

function isBefore(a: Stop | undefined, b: Stop | undefined): boolean {
  return a !== undefined && b !== undefined && (a.id - b.id || a.turn - b.turn) < 0;
}
