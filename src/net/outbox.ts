import { TickstageError } from '../base/errors.js';
import { LIMITS, type WireEvent } from './protocol.js';

/** The page's events on their way out. Each reaches the server exactly once, also through a dropped connection. */
export class Outbox {
  private waiting: WireEvent[] = [];
  private latest: WireEvent[] = [];
  private sent = 0;

  add(event: WireEvent): void {
    if (this.waiting.length >= LIMITS.waitingEvents) {
      throw new TickstageError(
        `The page cannot send "${event[0]}": ${LIMITS.waitingEvents} events are waiting, and a step takes only one.`,
        { code: 'event-refused' },
      );
    }
    this.waiting.push(event);
  }

  take(): WireEvent | undefined {
    const event = this.waiting.shift();
    if (!event) return undefined;
    this.sent++;
    if (this.latest.push(event) > LIMITS.leadSteps) this.latest.shift();
    return event;
  }

  /** The server has had so many. With null it knows nothing of this client. */
  resume(heard: number | null): void {
    const lost = heard === null ? 0 : this.sent - heard;
    if (lost > 0) this.waiting.unshift(...this.latest.splice(-lost));
    this.sent = heard ?? 0;
  }
}
