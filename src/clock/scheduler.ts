import { type SchedulerAction, type SchedulerLike, Subscription } from 'rxjs';
import type { Clock } from './clock.js';
import { Timer } from './timer-queue.js';

type Work<T> = (this: SchedulerAction<T>, state?: T) => void;

/**
 * `debounceTime` adds its delay to one `now()` and waits on if a later one falls short, even by the last bit.
 * Multiples of a power of two add exactly.
 */
const PARTS_PER_MILLISECOND = 1024;

class WorkTimer extends Timer {
  constructor(
    order: number,
    readonly fire: () => void,
  ) {
    super(0, order);
  }
}

/** An RxJS scheduler on game time. RxJS's own `VirtualTimeScheduler` sorts its whole queue for each action. */
export class GameScheduler implements SchedulerLike {
  /** Steps of game time so far. */
  ticks = 0;
  private readonly pending = new Set<Subscription>();

  constructor(
    private readonly clock: Clock,
    private readonly report: (error: unknown) => void,
  ) {}

  now(): number {
    return Math.round((this.ticks * 1000 * PARTS_PER_MILLISECOND) / this.clock.stepsPerSecond) / PARTS_PER_MILLISECOND;
  }

  schedule<T>(work: Work<T>, delay = 0, state?: T): Subscription {
    const { clock, pending } = this;
    let current = state;
    let working = false;
    const timer = new WorkTimer(clock.timers.nextOrder(), () => {
      pending.delete(action);
      working = true;
      try {
        work.call(action, current);
      } catch (error) {
        action.unsubscribe();
        this.report(error);
      }
      working = false;
    });
    const end = (): void => {
      timer.hold();
      pending.delete(action);
    };
    const action: SchedulerAction<T> = Object.assign(new Subscription(end), {
      schedule(next?: T, milliseconds = 0): Subscription {
        if (action.closed) return action;
        clock.forbidInDraw('Scheduling work');
        current = next;
        // Work that schedules itself again carries its remainder, so that `interval` never drifts.
        timer.wind(clock.grains(Math.max(0, milliseconds) / 1000, 'seconds') - (working ? timer.early : 0));
        timer.run(clock.timers.scheduled);
        pending.add(action);
        return action;
      },
    });
    return action.schedule(state, delay);
  }

  tick(): Timer[] {
    const due: Timer[] = [];
    this.ticks++;
    this.clock.timers.scheduled.tick(due);
    return due;
  }

  clear(): void {
    for (const action of [...this.pending]) action.unsubscribe();
  }
}
