import { isResumable } from '../actors/saved-scopes.js';
import type { Core } from '../core/core.js';
import { isExact, snapshotOf } from './keyframes.js';
import type { Tape } from './tape.js';

const KEYFRAME_STEPS = 60;
/** While the world holds what cannot be copied, a keyframe is tried only this often. */
const RETRY_STEPS = 20;

/** Decides after which steps a keyframe is taken. */
export class Keyframer {
  /** The steps since a change of the page's cannot be reached, because its snapshot is not exact. */
  isUrgent = false;
  private lastInexact = -Infinity;

  constructor(
    private readonly core: Core,
    private readonly every = KEYFRAME_STEPS,
  ) {}

  /** `stepsLeft` is how many a seek has still to play. */
  afterStep(tape: Tape, stepsLeft: number): void {
    const step = this.core.clock.stepCount;
    const last = tape.lastKeyframe;
    const isDue = step >= last.step + (isExact(last.world) && !this.isUrgent ? this.every : 1);
    // Holding a rewind key seeks the steps just before the last target next.
    const isWanted = isDue || (stepsLeft >= 2 && (stepsLeft & (stepsLeft - 1)) === 0);
    if (!isWanted || Math.abs(step - this.lastInexact) < RETRY_STEPS || this.isWaiting) return;
    const world = snapshotOf(this.core);
    if (!world.isExact) this.lastInexact = step;
    else tape.addKeyframe({ step, world, scratch: !isDue });
    if (world.isExact && isDue) this.isUrgent = false;
  }

  /** Whether code waits on a timer that a restore would not bring back. Asking costs far less than a snapshot. */
  private get isWaiting(): boolean {
    const { runtime, clock } = this.core;
    return [...clock.code.pending].some(({ origin }) => origin === 'handler') || !isResumable(runtime);
  }
}
