import { Observable, type Subscriber } from 'rxjs';
import type { Clock } from './clock.js';
import type { TimeUnits } from './duration.js';
import { Timer } from './timer-queue.js';

/** Options of `callLater`. */
export interface CallLaterOptions {
  /** Emit every period, not once. */
  loop?: boolean;
}

/** Whoever a timer runs, stands and ends with: an instance or the game. */
export interface CallOwner {
  readonly ownerId: number;
  /** Starts the timer, or starts it again. */
  arm(call: Call, grains: number): void;
  release(call: Call): void;
}

export class Call extends Timer {
  readonly lane = 'calls';

  constructor(
    private readonly owner: CallOwner,
    order: number,
    readonly subscriber: Subscriber<void>,
    private readonly loopGrains: number | null,
  ) {
    super(owner.ownerId, order);
  }

  fire(): void {
    if (this.loopGrains === null) this.owner.release(this);
    else this.owner.arm(this, this.loopGrains - this.early);
    this.subscriber.next();
    if (this.loopGrains === null) this.subscriber.complete();
  }
}

export function callLater(
  clock: Clock,
  owner: CallOwner,
  period: number,
  units: TimeUnits,
  { loop = false }: CallLaterOptions = {},
): Observable<void> {
  clock.forbidInDraw('callLater');
  const grains = clock.grains(period, units);
  return new Observable<void>((subscriber) => {
    clock.forbidInDraw('callLater');
    const call = new Call(owner, clock.timers.nextOrder(), subscriber, loop ? grains : null);
    owner.arm(call, grains);
    return () => owner.release(call);
  });
}

/** The timers of `game.callLater`, which run through pauses and outlive rooms. */
export class GameCalls implements CallOwner {
  readonly ownerId = 0;
  private readonly pending = new Set<Call>();

  constructor(private readonly clock: Clock) {}

  arm(call: Call, grains: number): void {
    this.pending.add(call);
    call.wind(grains);
    call.run(this.clock.timers.track('calls', true));
  }

  release(call: Call): void {
    this.pending.delete(call);
    call.hold();
  }

  clear(): void {
    for (const call of [...this.pending]) call.subscriber.complete();
  }
}
