import { encode, LIMITS, type ServerMessage, type Side } from '../protocol.js';

/** The server's end of one connection. */
export interface Link {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** Thrown at a client that has to go. It is told the code and the message. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function malformed(what: string): Refusal {
  return new Refusal('malformed', `The server has dropped this client: ${what}.`);
}

/** What the server knows of one connection. */
export class Member {
  /** Of its last hello. Undefined until it has said one. */
  attempt: number | undefined;
  /** Undefined for a spectator. */
  player: number | undefined;
  /** It has the world, and hears of each turn. */
  isStarted = false;
  /** Its world is known to differ from another's, so its hashes no longer count. */
  isDesynced = false;
  /** The step of its last input, and that of its last hash. */
  lastInput = -1;
  lastHash = -1;
  /** What the server has asked it for. Only then may it send a large message. */
  readonly owes = new Set<'save' | 'evidence'>();
  private credit: number = LIMITS.burstMessages;

  constructor(
    readonly link: Link,
    /** The time of its last message, or of its arrival. */
    public heardAt: number,
  ) {}

  get who(): Side['who'] {
    return this.player ?? 'spectator';
  }

  send(message: ServerMessage): void {
    this.link.send(encode(message));
  }

  /** Counts messages against its rate. */
  charge(messages: number, now: number, perSecond: number): void {
    this.credit = Math.min(LIMITS.burstMessages, this.credit + ((now - this.heardAt) / 1000) * perSecond) - messages;
    if (this.credit < 0)
      throw new Refusal('too-fast', `The server has dropped this client: it sent over ${perSecond} messages a second.`);
  }
}
