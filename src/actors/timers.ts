import type { AnyEvent } from '../api/game-types.js';
import { finite, text } from '../base/checks.js';
import { cloneData } from '../base/data.js';
import { Call, type CallOwner } from '../clock/call-later.js';
import type { Clock } from '../clock/clock.js';
import { type Lane, Timer } from '../clock/timer-queue.js';
import type { Observers } from './observers.js';

/** What timers need of the instance that they belong to. */
export interface TimerOwner {
  readonly id: number;
  readonly exists: boolean;
  readonly faulted: boolean;
  readonly active: boolean;
  readonly receivesEvents: boolean;
  readonly runsWhilePaused: boolean;
  readonly timers: Timers | null;
  equalCopy: object | null;
  readonly observers: Observers | null;
  readonly runtime: {
    readonly clock: Clock;
    readonly rungAlarms: Set<string>;
    readonly dispatcher: { deliver(me: TimerOwner, event: AnyEvent): void };
  };
  send(event: AnyEvent): void;
}

export type OwnTimer = Timer & { readonly lane: Lane };

/** A timer that is data, and so can be saved. */
export abstract class DataTimer<Owner extends TimerOwner = TimerOwner> extends Timer {
  abstract readonly lane: Lane;
  /** What it is cancelled by; itself if it has no name. */
  key: string | Timer = this;

  constructor(protected readonly me: Owner) {
    super(me.id, me.runtime.clock.timers.nextOrder());
  }
}

export class Alarm extends DataTimer {
  readonly lane = 'alarms';

  constructor(
    me: TimerOwner,
    readonly name: string,
  ) {
    super(me);
    this.key = `alarm.${name}`;
  }

  fire(): void {
    const { me, name } = this;
    me.timers?.release(this);
    me.runtime.rungAlarms.add(`${me.id}.${name}`);
    me.runtime.dispatcher.deliver(me, { type: this.key as string });
    if (me.receivesEvents) me.observers?.alarms.get(name)?.next();
  }
}

export class LaterEvent extends DataTimer {
  readonly lane = 'calls';

  constructor(
    me: TimerOwner,
    public event: AnyEvent,
    readonly id: string | undefined,
    readonly loopMicroticks: number | undefined,
  ) {
    super(me);
    if (id !== undefined) this.key = `later.${id}`;
  }

  fire(): void {
    const { me, loopMicroticks } = this;
    if (loopMicroticks === undefined) me.timers?.release(this);
    else me.timers?.arm(this, loopMicroticks - this.early);
    me.send(loopMicroticks === undefined ? this.event : cloneData(this.event));
  }
}

/** One instance's timers. They run, pause and end with it, and cancelling them scans no other instance's. */
export class Timers implements CallOwner {
  /** Most instances have one timer at a time, and so need no map. */
  private first: OwnTimer | null = null;
  private others: Map<string | Timer, OwnTimer> | null = null;

  constructor(private readonly me: TimerOwner) {}

  get ownerId(): number {
    return this.me.id;
  }

  get pending(): OwnTimer[] {
    return [...(this.first ? [this.first] : []), ...(this.others?.values() ?? [])];
  }

  /** Its timer, if it has just one: that is the usual case, and needs no list. */
  get only(): OwnTimer | null {
    return this.others?.size ? null : this.first;
  }

  get count(): number {
    return (this.first ? 1 : 0) + (this.others?.size ?? 0);
  }

  find(key: string | Timer): OwnTimer | undefined {
    return this.first && keyOf(this.first) === key ? this.first : this.others?.get(key);
  }

  setAlarm(name: string, steps: number): void {
    const whole = Math.round(finite(steps, `Alarm "${text(name, 'The name of an alarm')}"`));
    const { rungAlarms } = this.me.runtime;
    if (rungAlarms.size > 0) rungAlarms.delete(`${this.me.id}.${name}`);
    if (whole > 0) this.arm(new Alarm(this.me, name), this.me.runtime.clock.microticks(whole, 'steps'));
    else this.cancel(`alarm.${name}`);
  }

  getAlarm(name: string): number {
    return this.find(`alarm.${name}`)?.stepsLeft ?? (this.me.runtime.rungAlarms.has(`${this.me.id}.${name}`) ? 0 : -1);
  }

  arm(timer: OwnTimer, microticks: number): void {
    timer.wind(microticks);
    this.add(timer);
  }

  /** Adds a timer whose time is set, in place of any of the same name. */
  add(timer: OwnTimer): void {
    if (!this.me.exists || this.me.faulted) {
      if (timer instanceof Call) timer.subscriber.complete();
      return;
    }
    const key = keyOf(timer);
    this.cancel(key);
    if (this.first || this.others?.size) this.others = (this.others ?? new Map()).set(key, timer);
    else this.first = timer;
    this.place(timer);
  }

  release(timer: OwnTimer): void {
    timer.hold();
    this.me.equalCopy = null;
    if (timer === this.first) this.first = null;
    else this.others?.delete(keyOf(timer));
  }

  cancel(key: string | Timer): void {
    const timer = this.find(key);
    if (timer) this.release(timer);
  }

  /** It runs on, but can no longer be found or replaced by its name. */
  forgetName(timer: DataTimer): void {
    if (timer !== this.first && this.others?.delete(timer.key)) this.others.set(timer, timer);
    timer.key = timer;
    this.me.equalCopy = null;
  }

  /** Starts or pauses each timer, to match the instance's status. */
  follow(): void {
    for (const timer of this.pending) this.place(timer);
  }

  clear(): void {
    if (this.first) this.end(this.first);
    if (this.others?.size) for (const timer of this.pending) this.end(timer);
  }

  private end(timer: OwnTimer): void {
    this.release(timer);
    if (timer instanceof Call) timer.subscriber.complete();
  }

  private place(timer: OwnTimer): void {
    const { me } = this;
    me.equalCopy = null;
    if (me.active) timer.run(me.runtime.clock.timers.track(timer.lane, me.runsWhilePaused));
    else timer.hold();
  }
}

function keyOf(timer: Timer): string | Timer {
  return timer instanceof DataTimer ? timer.key : timer;
}
