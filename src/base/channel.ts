import { Observable, type Subscriber } from 'rxjs';

/** A subject whose subscribers leave in constant time; leaving RxJS's own `Subject` costs a scan of them all. */
export class Channel<T> {
  private readonly subscribers = new Set<Subscriber<T>>();
  private audience: Subscriber<T>[] | null = null;
  private closed = false;

  readonly stream = new Observable<T>((subscriber) => {
    if (this.closed) return subscriber.complete();
    this.subscribers.add(subscriber);
    this.audience = null;
    return () => {
      this.subscribers.delete(subscriber);
      this.audience = null;
    };
  });

  get observed(): boolean {
    return this.subscribers.size > 0;
  }

  next(value: T): void {
    if (!this.observed) return;
    this.audience ??= [...this.subscribers];
    for (const subscriber of this.audience) subscriber.next(value);
  }

  complete(): void {
    this.closed = true;
    for (const subscriber of [...this.subscribers]) subscriber.complete();
  }
}
