import type { Game, Snapshot } from '../api/game.js';
import { expectSame } from './expect-same.js';

const ADVICE =
  'Something outlives a restore. Keep state in vars, context or globals, and drop what a plugin works out from ' +
  'them in its "restore" hook.';

interface Past {
  readonly own: Snapshot;
  /** Of the unbroken run. It is restored only to name a difference. */
  readonly unbroken: Snapshot;
  readonly hash: string;
}

/** Rolls one game back again and again. That finds a cache which survives a restore, as a load into a new game cannot. */
export class RollbackCheck {
  private readonly past: Past[] = [];

  constructor(
    private readonly game: Game,
    private readonly unbroken: Game,
    private readonly steps: number,
  ) {
    this.note();
  }

  /** After a new step: goes back, and yields each step that the caller is to play again. */
  *stepsToRepeat(): Generator<number> {
    this.note();
    const [first, ...rest] = this.past;
    this.game.restore(first.own);
    this.expect(first);
    for (const each of rest) {
      yield this.game.stepCount + 1;
      this.expect(each);
    }
  }

  private note(): void {
    const { game, unbroken, past } = this;
    const now = { own: game.snapshot(), unbroken: unbroken.snapshot(), hash: unbroken.hash() };
    this.expect(now);
    if (past.push(now) > this.steps + 1) past.shift();
  }

  private expect({ unbroken, hash }: Past): void {
    if (this.game.hash() === hash) return;
    this.unbroken.restore(unbroken);
    expectSame(this.unbroken, this.game, 'a run that was rolled back', ADVICE);
  }
}
