import { Subscription } from 'rxjs';
import { messageOf, TickstageError } from '../base/errors.js';
import { type ClientMessage, encode, parse, ServerMessage, validated } from './protocol.js';
import type { Transport } from './types.js';

/** What has come from the transport, and the tick that it came in. */
export interface Arrival {
  readonly what: ServerMessage | { type: 'connected' | 'dropped' } | { type: 'failed'; error: TickstageError };
  readonly tick: number;
}

/** A transport as messages. They wait for the next tick, so that nothing changes a game between two. */
export class Connection {
  ticks = 0;
  bytesSent = 0;
  bytesReceived = 0;
  private inbox: Arrival[] = [];
  private readonly subscription = new Subscription();

  constructor(private readonly transport: Transport) {
    const arrive = (what: Arrival['what']): unknown => this.inbox.push({ what, tick: this.ticks });
    const fail = (cause?: unknown): void => {
      const message = `The connection to the match is lost${cause ? `: ${messageOf(cause)}` : '.'}`;
      const isExplained = cause instanceof TickstageError && cause.code === 'too-large';
      const error = isExplained ? cause : new TickstageError(message, { code: 'connection-lost', cause });
      arrive({ type: 'failed', error });
    };
    const receive = (bytes: Uint8Array): void => {
      const message = validated(ServerMessage, parse(bytes));
      this.bytesReceived += bytes.length;
      if (message) arrive(message);
      else fail('the server has sent a malformed message.');
    };
    this.subscription.add(transport.received$.subscribe({ next: receive, error: fail, complete: fail }));
    this.subscription.add(transport.connected$?.subscribe((isUp) => arrive({ type: isUp ? 'connected' : 'dropped' })));
  }

  take(): Arrival[] {
    const { inbox } = this;
    this.inbox = [];
    return inbox;
  }

  send(message: ClientMessage): void {
    const bytes = encode(message);
    this.bytesSent += bytes.length;
    this.transport.send(bytes);
  }

  close(): void {
    this.subscription.unsubscribe();
    this.inbox = [];
    this.transport.close?.();
  }
}
