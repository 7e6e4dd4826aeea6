import type { Core } from '../core/core.js';
import type { WorldSnapshot } from '../core/saves.js';
import { isExact, isWaiting, snapshotOf } from './keyframes.js';
import type { KnownHandles } from './known-handles.js';
import type { Tape } from './tape.js';

const KEYFRAME_STEPS = 60;
/** While the world holds what cannot be copied, a keyframe is tried only this often. */
const RETRY_STEPS = 20;

/** Decides after which steps a keyframe is taken. */
export class Keyframer {
  /** The snapshot of the page's last change is not exact, so no seek can start from it. */
  isUrgent = false;
  private lastInexact = -Infinity;

  constructor(
    private readonly core: Core,
    private readonly handles: KnownHandles,
    private readonly every = KEYFRAME_STEPS,
  ) {}

  /** `stepsLeft` is how many a seek has still to play. */
  afterStep(tape: Tape, stepsLeft: number): void {
    const step = this.core.clock.stepCount;
    const last = tape.lastKeyframe;
    const isDue = step >= last.step + (isExact(last.world) && !this.isUrgent ? this.every : 1);
    // Holding a rewind key seeks the steps just before the last target next.
    const isWanted = isDue || (stepsLeft >= 2 && (stepsLeft & (stepsLeft - 1)) === 0);
    if (!isWanted || Math.abs(step - this.lastInexact) < RETRY_STEPS || isWaiting(this.core)) return;
    const world = this.snapshot();
    if (!world.isExact) this.lastInexact = step;
    else tape.addKeyframe({ step, world, scratch: !isDue });
    if (world.isExact && isDue) this.isUrgent = false;
  }

  snapshot(): WorldSnapshot {
    this.handles.note();
    return snapshotOf(this.core);
  }
}
