import { type SchedulerAction, type SchedulerLike, Subscription } from 'rxjs';
import type { Clock } from './clock.js';
import { CodeTimer } from './code-timers.js';
import { keepCount, subscriberOf } from './interval-count.js';
import type { Timer } from './timer-queue.js';

type Work<T> = (this: SchedulerAction<T>, state?: T) => void;

/**
 * `debounceTime` adds its delay to one `now()` and waits on if a later one falls short, even by the last bit.
 * Multiples of a power of two add exactly.
 */
const PARTS_PER_MILLISECOND = 1024;

/** A wait shorter than this is only what rounding `now()` has left over. */
const ROUNDING_MILLISECONDS = 2 / PARTS_PER_MILLISECOND;

export class WorkTimer extends CodeTimer {
  readonly api = 'work on game.scheduler';
  action!: Subscription;

  constructor(
    order: number,
    readonly fire: () => void,
    readonly cancel: () => void,
  ) {
    super(0, order);
  }
}

/** An RxJS scheduler on game time. RxJS's own `VirtualTimeScheduler` sorts its whole queue for each action. */
export class GameScheduler implements SchedulerLike {
  /** Steps of game time so far. */
  ticks = 0;
  /** How far the page's time is ahead. Its operators compare one `now()` with another, across a load too. */
  pageLead = 0;
  private roundingOffset = 0;
  private timeWasRead = false;

  constructor(private readonly clock: Clock) {}

  now(): number {
    const { code, stepsPerSecond } = this.clock;
    const ticks = this.ticks + (this.pageLead !== 0 && code.current === 'page' ? this.pageLead : 0);
    this.timeWasRead = true;
    return (
      Math.round((ticks * 1000 * PARTS_PER_MILLISECOND) / stepsPerSecond) / PARTS_PER_MILLISECOND + this.roundingOffset
    );
  }

  /** For a load. The page's time goes on unbroken if the page is waiting for something. */
  setTicks(ticks: number): void {
    const waits = [...this.clock.code.pending].some((timer) => timer instanceof WorkTimer && timer.origin === 'page');
    this.pageLead = waits ? this.pageLead + this.ticks - ticks : 0;
    this.ticks = ticks;
  }

  schedule<T>(work: Work<T>, delay = 0, state?: T): Subscription {
    const { clock } = this;
    const { code } = clock;
    let current = state;
    let working = false;
    let fellShort = false;
    let hasFired = false;
    const run = (): void => {
      this.timeWasRead = false;
      work.call(action, current);
      if (!fellShort || action.closed) return;
      stop();
      this.roundingOffset = ROUNDING_MILLISECONDS;
      work.call(action, current);
    };
    const fire = (): void => {
      stop();
      working = true;
      const first = !hasFired && delay > 0 && typeof timer.origin !== 'string' && timer.origin.firstOf(timer);
      const subscriber = first && subscriberOf(action);
      if (first && subscriber) keepCount(subscriber, first);
      hasFired = true;
      try {
        code.fire(timer, run);
      } catch (error) {
        action.unsubscribe();
        code.caller.report(error as Error);
      }
      this.roundingOffset = 0;
      working = false;
    };
    const timer: WorkTimer = new WorkTimer(clock.timers.nextOrder(), fire, () => action.unsubscribe());
    const stop = (): void => {
      fellShort = false;
      timer.hold();
      code.pending.delete(timer);
    };
    const start = (microticks: number): void => {
      timer.wind(microticks);
      timer.run(clock.timers.scheduled);
      code.pending.add(timer);
    };
    const microticksOf = (milliseconds: number): number => {
      clock.forbidInDraw('Scheduling work');
      return clock.microticks(Math.max(0, milliseconds) / 1000, 'seconds');
    };
    const action: SchedulerAction<T> = Object.assign(new Subscription(stop), {
      schedule: (next?: T, milliseconds = 0): Subscription => {
        if (action.closed) return action;
        current = next;
        fellShort = working && this.timeWasRead && milliseconds > 0 && milliseconds < ROUNDING_MILLISECONDS;
        // Work that schedules itself again carries its remainder, so that `interval` never drifts.
        start(microticksOf(milliseconds) - (working ? timer.early : 0));
        return action;
      },
    });
    timer.action = action;
    const wait = code.admit(timer, microticksOf(delay));
    if (wait === undefined) action.unsubscribe();
    else start(wait);
    return action;
  }

  tick(): Timer[] {
    const due: Timer[] = [];
    this.ticks++;
    this.clock.timers.scheduled.tick(due);
    return due;
  }
}
