import { Observable, type Subscriber } from 'rxjs';
import type { StateValue } from 'xstate';
import type { Origins } from '../base/channel.js';

interface Backlog {
  /** Null stands for the end. */
  readonly states: (StateValue | null)[];
  delivering: boolean;
  readonly origin: unknown;
}

/** An instance's states. Each subscriber gets them in order, even if one of them causes the next. */
export class StateChannel {
  private readonly backlogs = new Map<Subscriber<StateValue>, Backlog>();

  constructor(private readonly origins: Origins) {}

  startingWith(state: StateValue): Observable<StateValue> {
    return new Observable((subscriber) => {
      const backlog = { states: [state], delivering: false, origin: this.origins.current };
      this.backlogs.set(subscriber, backlog);
      subscriber.add(() => this.backlogs.delete(subscriber));
      deliver(backlog, subscriber);
    });
  }

  next(state: StateValue | null): void {
    for (const { states } of this.backlogs.values()) states.push(state);
    for (const [subscriber, backlog] of this.backlogs)
      this.origins.as(backlog.origin, () => deliver(backlog, subscriber), backlog);
  }

  complete(): void {
    this.next(null);
  }
}

function deliver(backlog: Backlog, subscriber: Subscriber<StateValue>): void {
  if (backlog.delivering) return;
  backlog.delivering = true;
  for (const state of backlog.states) {
    if (state === null) subscriber.complete();
    else subscriber.next(state);
  }
  backlog.states.length = 0;
  backlog.delivering = false;
}

/** If the key of some work that a seek has put off is a backlog, leaves only its last state, and the end if that has come. */
export function skipToLatest(key: object): void {
  const { states } = key as Partial<Backlog>;
  states?.splice(0, states.length - (states.at(-1) === null ? 2 : 1));
}
