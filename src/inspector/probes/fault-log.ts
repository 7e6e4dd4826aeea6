import { messageOf } from '../../base/errors.js';
import type { World } from '../../game/world.js';
import { intercept } from './intercept.js';

const MAX_KEPT = 50;

/** The latest faults. Subscribing to `errors$` would keep them from being thrown, so this listens further in. */
export class FaultLog {
  /** Newest first. */
  latest: { readonly error: unknown; readonly step: number }[] = [];
  count = 0;

  constructor(world: World, signal: AbortSignal) {
    const { faults } = world.runtime;
    intercept(
      faults,
      'report',
      (report, error) => {
        if (!faults.muted) this.note(error, world.clock.stepCount);
        report(error);
      },
      signal,
    );
  }

  clear(): void {
    this.latest = [];
    this.count = 0;
  }

  private note(error: unknown, step: number): void {
    // A step that is played again fails again.
    if (this.latest.some((seen) => seen.step === step && messageOf(seen.error) === messageOf(error))) return;
    this.count++;
    this.latest = [{ error, step }, ...this.latest.slice(0, MAX_KEPT - 1)];
  }
}
