import type { AnyEvent } from '../../api/game-types.js';
import { DataTimer, type TimerOwner } from '../timers.js';
import type { Actor } from './internals.js';

export interface DelayOwner extends TimerOwner {
  readonly chart: { readonly root: Actor; readonly made: Actor | null; readonly watched: boolean } | null;
}

export function delayKey(source: Actor | null, id: string): string {
  if (source?._parent) return `delay.${source.sessionId}.${id}`;
  // An `after` id can clash with no other key, and saves building a string in every transition.
  return id.startsWith('xstate.') ? id : `delay..${id}`;
}

/** An `after`, or a delayed `raise` or `sendTo`, of an instance's actor or of one of its children. */
export class Delay extends DataTimer<DelayOwner> {
  /** Whether it is an `after` of the instance's own machine, whose event holds only a type. */
  readonly isAfter: boolean;
  /** Its source, unless that is the instance's own actor, which may not have been made. */
  readonly child: Actor | null;
  /** Its target, unless that is its source. */
  readonly other: Actor | null;

  constructor(
    me: DelayOwner,
    source: Actor | null,
    target: Actor | null,
    public event: AnyEvent,
    readonly id: string | undefined,
  ) {
    super(me);
    this.child = source?._parent ? source : null;
    this.other = target === source ? null : target;
    this.isAfter = !this.child && id === event.type && id.startsWith('xstate.after.');
    if (id !== undefined) this.key = delayKey(source, id);
    this.register();
  }

  get lane(): 'delays' {
    return 'delays';
  }

  get source(): Actor {
    return this.child ?? (this.me.chart?.root as Actor);
  }

  get target(): Actor {
    return this.other ?? this.source;
  }

  get isForInstance(): boolean {
    return this.other ? this.other === this.me.chart?.made : !this.child;
  }

  /** Lists it with the child that it is from. */
  register(): void {
    if (this.child) this.child.delays = (this.child.delays ?? new Set()).add(this);
  }

  release(): void {
    const { timers } = this.me;
    this.child?.delays?.delete(this);
    if (timers?.find(this.key) === this) timers.release(this);
  }

  fire(): void {
    const { me, event } = this;
    this.release();
    if (this.isForInstance && !me.chart?.watched) me.send(event);
    else if (this.target._snapshot.status === 'active') this.source.system._relay(this.source, this.target, event);
  }
}
