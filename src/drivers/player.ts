import type { Core } from '../core/core.js';
import { feedEntry } from './journal-entries.js';
import { checkExact, isExact, restoreChange, restoreWorld, type WorldCopy } from './keyframes.js';
import { isBefore, type Moment } from './marks.js';
import { holdPageTimers } from './page-timers.js';
import type { Tape } from './tape.js';

interface Start extends Moment {
  readonly world: WorldCopy;
}

/** The game's place on a tape, and the ways to move it. */
export class Player {
  /** How many of the arrivals after the current step the game has had. */
  arrivals = 0;
  /** While it puts a copy of the world back, which may be a load. */
  restoring = false;

  /** `hide` keeps all callbacks from the page until its result is called. */
  constructor(
    private readonly core: Core,
    private readonly hide: () => () => void,
  ) {}

  get now(): Moment {
    return { step: this.core.clock.stepCount, arrivals: this.arrivals };
  }

  /** The last exact copy of the world at or before the moment. Throws if the moment cannot be reached from it. */
  startFor(tape: Tape, target: Moment): Start {
    let keyframe = tape.keyframeFor(target.step);
    while (!isExact(keyframe.world) && keyframe.step > tape.firstStep) keyframe = tape.keyframeFor(keyframe.step - 1);
    let start: Start = { step: keyframe.step, arrivals: 0, world: keyframe.world };
    for (let { step } = keyframe; step <= target.step; step++) {
      for (const [index, entry] of tape.after(step).entries()) {
        const moment = { step, arrivals: index + 1 };
        if ('world' in entry && isExact(entry.world) && !isBefore(target, moment))
          start = { ...moment, world: entry.world };
      }
    }
    checkExact(start.world, `go to step ${target.step}`);
    return start;
  }

  /** With `isInPlace`, the world is where the tape says, and can be played on from there. */
  playTo(tape: Tape, start: Start, target: Moment, isInPlace: boolean): void {
    const { stepper } = this.core;
    if (!isInPlace || !isBefore(this.now, target) || isBefore(this.now, start)) {
      this.restore(start.world);
      this.arrivals = start.arrivals;
      // A keyframe is taken just before its step is announced, and streams may act on that.
      if (typeof start.world !== 'string' && start.arrivals === 0) stepper.notify();
    }
    while (this.now.step < target.step) stepper.step(false);
    this.feedUpTo(tape, target.arrivals);
  }

  /** Lets the arrivals after this step happen, up to so many. */
  feedUpTo(tape: Tape, count: number): void {
    const entries = tape.after(this.core.clock.stepCount);
    const end = Math.min(count, entries.length);
    // An exact copy of the world holds all that arrived before it.
    const copy = entries.findLastIndex((entry, index) => index < end && 'world' in entry && isExact(entry.world));
    this.arrivals = Math.max(this.arrivals, copy);
    while (this.arrivals < end) {
      const entry = entries[this.arrivals++];
      if ('world' in entry) this.playCopy(entry.world);
      else feedEntry(this.core, entry);
    }
  }

  /** Lets a change that the page made happen again. */
  playCopy(world: WorldCopy): void {
    const [release, show] = [holdPageTimers(this.core), this.hide()];
    this.restoring = true;
    try {
      restoreChange(this.core, world, 'play on');
    } finally {
      this.restoring = false;
      release();
      show();
    }
  }

  restore(world: WorldCopy): void {
    this.restoring = true;
    try {
      restoreWorld(this.core, world);
    } finally {
      this.restoring = false;
    }
  }
}
