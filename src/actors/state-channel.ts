import { Observable, type Subscriber } from 'rxjs';
import type { StateValue } from 'xstate';

interface Backlog {
  /** Null stands for the end. */
  readonly states: (StateValue | null)[];
  delivering: boolean;
}

/** An instance's states. Each subscriber gets them in order, even if one of them causes the next. */
export class StateChannel {
  private readonly backlogs = new Map<Subscriber<StateValue>, Backlog>();

  startingWith(state: StateValue): Observable<StateValue> {
    return new Observable((subscriber) => {
      const backlog = { states: [state], delivering: false };
      this.backlogs.set(subscriber, backlog);
      subscriber.add(() => this.backlogs.delete(subscriber));
      deliver(backlog, subscriber);
    });
  }

  next(state: StateValue | null): void {
    for (const { states } of this.backlogs.values()) states.push(state);
    this.backlogs.forEach(deliver);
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
