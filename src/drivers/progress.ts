import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';

/** Saves the player's progress for a slot. That is never the emptied world which an end or restart leaves. */
export class Progress {
  /** Saves that were asked for in this step. */
  private readonly waiting = new Set<() => void>();
  /** The world as the last end or restart found it. */
  private last: (() => string) | undefined;

  constructor(private readonly core: Core) {
    core.hooks.on('ending', (stage) => {
      for (const take of this.waiting) take();
      if (stage === 'empties') this.last = settled(() => this.now());
    });
  }

  /** Runs `make` when the step is over or, if the game ends in it, just before. */
  soon<T>(make: () => T): Promise<T> {
    return new Promise((resolve) => {
      const take = (): void => {
        if (this.waiting.delete(take)) resolve((async () => make())());
      };
      this.waiting.add(take);
      if (this.core.emptying) take();
      else this.core.stepper.afterStep(take);
    });
  }

  save(): string {
    if (!this.core.game.ended && !this.core.emptying) return this.now();
    if (this.last && !this.core.disposed) return this.last();
    throw new TickstageError('Cannot save: the game has ended, so the slot keeps what it held.');
  }

  private now(): string {
    const { core } = this;
    const capture = core.saves.capture('save');
    const { rooms } = capture.data;
    if (rooms.request?.action === 'end' || rooms.request?.action === 'restart') rooms.request = null;
    return core.saves.write(capture);
  }
}

/** Runs `work` now, and returns a function that gives its result or throws its error. */
function settled<T>(work: () => T): () => T {
  try {
    const result = work();
    return () => result;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}
