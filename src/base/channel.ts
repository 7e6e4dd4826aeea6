import { Observable, type Subscriber } from 'rxjs';

/** Tells whose code is running, so that a subscriber can be called as whoever subscribed it. */
export interface Origins<Origin = unknown> {
  readonly current: Origin;
  /** Takes each new subscription, while there is one that should end them all. */
  readonly owner: { add(subscription: Subscriber<never>): void } | null;
  /** A seek hides its steps from the page. Of the work that has a `key`, it runs the last for each key when it ends. */
  as(origin: Origin, work: () => void, key?: object): void;
}

/** A subject whose subscribers leave in constant time; leaving RxJS's own `Subject` costs a scan of them all. */
export class Channel<T> {
  private readonly subscribers = new Map<Subscriber<T>, unknown>();
  private audience: [Subscriber<T>, origin: unknown][] | null = null;
  private closed = false;

  readonly stream = new Observable<T>((subscriber) => {
    if (this.closed) return subscriber.complete();
    this.subscribers.set(subscriber, this.origins?.current);
    this.origins?.owner?.add(subscriber);
    this.audience = null;
    return () => {
      this.subscribers.delete(subscriber);
      this.audience = null;
    };
  });

  constructor(private readonly origins?: Origins) {}

  get observed(): boolean {
    return this.subscribers.size > 0;
  }

  next(value: T): void {
    if (this.observed) this.tell((subscriber) => subscriber.next(value));
  }

  complete(): void {
    this.closed = true;
    this.tell((subscriber) => subscriber.complete());
  }

  private tell(news: (subscriber: Subscriber<T>) => void): void {
    this.audience ??= [...this.subscribers];
    for (const [subscriber, origin] of this.audience) {
      if (this.origins) this.origins.as(origin, () => news(subscriber), this.closed ? subscriber : undefined);
      else news(subscriber);
    }
  }
}
