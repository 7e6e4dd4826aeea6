/** How many round trips the ping is the median of, so that one stall does not count. */
const PING_SAMPLES = 7;
/** The part of each new measure of the drift that is believed. */
const SMOOTHING = 0.1;
const TOLERATED_STEPS = 1.5;
/** A machine that is further behind than this catches up, by as many steps in each tick. */
const CATCH_UP_STEPS = 8;

/** Keeps a machine's steps in time with the server's clock. It counts in ticks, and reads no other clock. */
export class Pace {
  /** The step that the server's clock is thought to be at. */
  private target = 0;
  /** How far behind that this machine has been of late. */
  private drift = 0;
  private isFresh = false;
  private roundTrips: number[] = [];

  get roundTrip(): number {
    return this.roundTrips.toSorted((a, b) => a - b)[(this.roundTrips.length - 1) >> 1] ?? 0;
  }

  hearPong(ticks: number): void {
    this.roundTrips = [...this.roundTrips.slice(1 - PING_SAMPLES), ticks];
  }

  hearClock(step: number): void {
    this.target = step + this.roundTrip / 2;
    this.isFresh = true;
  }

  /** How many steps this tick should take, from `step`. */
  stepsFrom(step: number): number {
    if (!this.isFresh) this.target++;
    this.isFresh = false;
    const behind = this.target - (step + 1);
    if (behind > CATCH_UP_STEPS) {
      this.drift = 0;
      return CATCH_UP_STEPS;
    }
    this.drift += (behind - this.drift) * SMOOTHING;
    const change = Math.abs(this.drift) > TOLERATED_STEPS ? Math.sign(this.drift) : 0;
    this.drift -= change;
    return 1 + change;
  }
}

/** A spectator plays only decided steps, and lets a few pile up, so that jitter does not show. */
export function spectatorSteps(decided: number): number {
  if (decided > 4 * CATCH_UP_STEPS) return CATCH_UP_STEPS;
  return decided > CATCH_UP_STEPS ? 2 : Math.min(1, decided);
}
