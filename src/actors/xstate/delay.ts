import type { AnyEvent } from '../../api/game-types.js';
import { DataTimer, type TimerOwner } from '../timers.js';
import type { Actor } from './internals.js';

export interface DelayOwner extends TimerOwner {
  readonly chart: { readonly root: Actor; readonly watched: boolean } | null;
}

export function delayKey(source: Actor, id: string): string {
  // An `after` id can clash with no other key, and saves building a string in every transition.
  return !source._parent && id.startsWith('xstate.') ? id : `delay.${source.sessionId}.${id}`;
}

/** An `after`, or a delayed `raise` or `sendTo`, of an instance's actor or of one of its children. */
export class Delay extends DataTimer<DelayOwner> {
  readonly lane = 'delays';
  /** Whether it is an `after` of the instance's own machine, whose event holds only a type. */
  readonly isAfter: boolean;

  constructor(
    me: DelayOwner,
    readonly source: Actor,
    readonly target: Actor,
    public event: AnyEvent,
    readonly id: string | undefined,
  ) {
    super(me);
    this.isAfter = !source._parent && id === event.type && id.startsWith('xstate.after.');
    if (id !== undefined) this.key = delayKey(source, id);
    if (source._parent) source.delays = (source.delays ?? new Set()).add(this);
  }

  release(): void {
    const { timers } = this.me;
    this.source.delays?.delete(this);
    if (timers?.find(this.key) === this) timers.release(this);
  }

  fire(): void {
    const { me, source, target, event } = this;
    this.release();
    if (target === me.chart?.root && !me.chart.watched) me.send(event);
    else if (target._snapshot.status === 'active') source.system._relay(source, target, event);
  }
}
