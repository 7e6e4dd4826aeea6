import { InstanceFault } from '../../actors/faults.js';
import { messageOf } from '../../base/errors.js';
import type { GameInstance } from '../../game/instance/instance.js';
import type { World } from '../../game/world.js';
import { intercept } from './intercept.js';

const MAX_KEPT = 50;

/** The latest faults. Subscribing to `errors$` would keep them from being thrown, so this listens further in. */
export class FaultLog {
  /** Newest first. */
  latest: { readonly error: unknown; readonly step: number }[] = [];
  /** How many have been in `latest`. */
  noted = 0;
  /** By id, the instances that failed before the inspector opened, and whose errors it has not seen. */
  readonly unexplained = new Map<number, GameInstance>();

  constructor(world: World, signal: AbortSignal) {
    const { faults, population } = world.runtime;
    for (const me of population.byId.values()) if (me.faulted) this.unexplained.set(me.id, me);
    intercept(
      faults,
      'report',
      (report, error) => {
        if (!faults.muted) this.note(error, world.clock.stepCount);
        report(error);
      },
      signal,
    );
    intercept(faults, 'throwUnheard', (throwUnheard) => this.overhear(throwUnheard), signal);
  }

  get count(): number {
    return this.noted + this.unexplained.size;
  }

  clear(): void {
    this.latest = [];
    this.noted = 0;
    this.unexplained.clear();
  }

  /** `mount` starts the game, so a fault in the first `create`s is older than we are. The first step throws it. */
  private overhear(throwUnheard: () => void): void {
    try {
      throwUnheard();
    } catch (thrown) {
      for (const error of thrown instanceof AggregateError ? thrown.errors : [thrown]) {
        if (error instanceof InstanceFault && this.unexplained.delete(error.id)) this.note(error, error.step);
      }
      throw thrown;
    }
  }

  private note(error: unknown, step: number): void {
    // A step that is played again fails again.
    if (this.latest.some((seen) => seen.step === step && messageOf(seen.error) === messageOf(error))) return;
    this.noted++;
    this.latest = [{ error, step }, ...this.latest.slice(0, MAX_KEPT - 1)];
  }
}
