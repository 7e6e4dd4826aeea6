import { Observable, type Subscriber } from 'rxjs';
import type { Clock } from './clock.js';
import { CodeTimer } from './code-timers.js';
import type { TimeUnits } from './duration.js';

/** Options of `callLater`. */
export interface CallLaterOptions {
  /** Emit every period, not once. */
  loop?: boolean;
}

/** The owner that a timer runs, pauses and ends with: an instance or the game. */
export interface CallOwner {
  readonly ownerId: number;
  /** Starts the timer, or starts it again. */
  arm(call: Call, microticks: number): void;
  release(call: Call): void;
}

export class Call extends CodeTimer {
  readonly lane = 'calls';
  readonly api: string;

  constructor(
    private readonly clock: Clock,
    public owner: CallOwner,
    readonly subscriber: Subscriber<void>,
    private readonly loopMicroticks: number | null,
  ) {
    super(owner.ownerId, clock.timers.nextOrder());
    this.api = owner.ownerId > 0 ? 'me.callLater' : 'game.callLater';
  }

  fire(): void {
    if (this.loopMicroticks === null) this.release();
    else this.owner.arm(this, this.loopMicroticks - this.early);
    this.clock.code.fire(this, () => {
      this.subscriber.next();
      if (this.loopMicroticks === null) this.subscriber.complete();
    });
  }

  cancel(): void {
    this.subscriber.unsubscribe();
  }

  release(): void {
    this.owner.release(this);
    this.clock.code.pending.delete(this);
  }
}

export function callLater(
  clock: Clock,
  owner: () => CallOwner,
  period: number,
  units: TimeUnits,
  { loop = false }: CallLaterOptions = {},
): Observable<void> {
  clock.forbidInDraw('callLater');
  const microticks = clock.microticks(period, units);
  const source: Observable<void> = new Observable((subscriber) => {
    clock.forbidInDraw('callLater');
    const call = new Call(clock, owner(), subscriber, loop ? microticks : null);
    const wait = clock.code.admit(call, microticks, { source, subscriber });
    if (wait === undefined) return call.blocksSaving ? undefined : subscriber.complete();
    clock.code.pending.add(call);
    call.owner.arm(call, wait);
    return () => call.release();
  });
  return source;
}

/** The timers of `game.callLater`, which run through pauses and outlive rooms. */
export class GameCalls implements CallOwner {
  readonly ownerId = 0;

  constructor(private readonly clock: Clock) {}

  arm(call: Call, microticks: number): void {
    call.wind(microticks);
    call.run(this.clock.timers.track('calls', true));
  }

  release(call: Call): void {
    call.hold();
  }
}
