import { Client, CloseCode, ErrorCode, Protocol, type Room } from '@colyseus/sdk';
import { Subject } from 'rxjs';
import { notNegative, onlyKeys, text } from '../base/checks.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { CODE_LENGTH, MESSAGE_TYPE, ROOM_NAME } from '../net/colyseus-names.js';
import type { Transport } from '../net/types.js';

const RETRY_MILLISECONDS = 500;
/** A match pings four times a second. A socket can stay open long after its network has gone. */
const SILENCE_MILLISECONDS = 5000;
/** The server has ended the connection on purpose. */
const FINAL_CODES: readonly number[] = [CloseCode.CONSENTED, CloseCode.SERVER_SHUTDOWN, CloseCode.WITH_ERROR];
/** WebSocket's own code. A message past the socket's limit never reaches the match. */
const MESSAGE_TOO_BIG = 1009;

/** What `connectToServer` takes. */
export interface ConnectOptions {
  /** Joins the match of that code. Without one it opens a new match. */
  code?: string;
  /** The name that a server of your own has defined the room under. */
  room?: string;
  /** How long it tries to connect again after a drop, in milliseconds: 15,000 by default. */
  reconnectFor?: number;
}

/** A connection to one match on a Colyseus server. */
export interface ServerTransport extends Transport {
  /** What others need to join. It cannot be guessed. */
  readonly code: string;
  close(): void;
}

function isUnknownRoom(error: unknown): boolean {
  return (error as { code?: unknown })?.code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID;
}

class ColyseusTransport implements ServerTransport {
  readonly hasServer = true;
  readonly code: string;
  readonly received$ = new Subject<Uint8Array>();
  readonly connected$ = new Subject<boolean>();
  private room: Room | undefined;
  private isClosed = false;
  /** When it sent the first message since it last heard one. */
  private unansweredSince: number | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly client: Client,
    room: Room,
    private readonly reconnectFor: number,
  ) {
    this.code = room.roomId;
    this.use(room);
  }

  send(bytes: Uint8Array): void {
    if (!this.room?.connection.isOpen) return;
    // `sendBytes` writes each message over the last, which a socket in Node may not have sent yet.
    const frame = new Uint8Array(bytes.length + 2);
    frame.set([Protocol.ROOM_DATA_BYTES, MESSAGE_TYPE]);
    frame.set(bytes, 2);
    this.room.connection.send(frame);
    this.unansweredSince ??= performance.now();
    if (performance.now() - this.unansweredSince > SILENCE_MILLISECONDS) this.reconnect();
  }

  close(error?: Error): void {
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.retry);
    clearTimeout(this.deadline);
    this.hangUp();
    if (error) this.received$.error(error);
    else this.received$.complete();
    this.connected$.complete();
  }

  private use(room: Room): void {
    this.room = room;
    this.unansweredSince = undefined;
    // The match has its own way back, which also outlives a reload of the page.
    room.reconnection.enabled = false;
    room.onMessage(MESSAGE_TYPE, (bytes: Uint8Array) => {
      this.unansweredSince = undefined;
      this.received$.next(bytes);
    });
    room.onLeave((code) => {
      if (code === MESSAGE_TOO_BIG)
        this.close(
          new TickstageError('The server has dropped this client: a message was too large.', { code: 'too-large' }),
        );
      else if (FINAL_CODES.includes(code)) this.close();
      else this.reconnect();
    });
  }

  private hangUp(room = this.room): void {
    if (room === this.room) this.room = undefined;
    room?.removeAllListeners();
    room?.onMessage('*', () => {});
    if (room) room.reconnection.enabled = false;
    room?.connection.close();
  }

  private reconnect(): void {
    this.hangUp();
    this.connected$.next(false);
    this.deadline = setTimeout(() => this.close(new Error('the server does not answer.')), this.reconnectFor);
    void this.dial();
  }

  private async dial(): Promise<void> {
    try {
      const room = await this.client.joinById(this.code);
      if (this.isClosed) return this.hangUp(room);
      clearTimeout(this.deadline);
      this.use(room);
      this.connected$.next(true);
    } catch (error) {
      if (isUnknownRoom(error)) this.close(new Error('the server no longer has it.'));
      else if (!this.isClosed) this.retry = setTimeout(() => this.dial(), RETRY_MILLISECONDS);
    }
  }
}

/** Opens or joins a match on a Colyseus server, such as that of `tickstage serve`. Give the result to `createMatch`. */
export async function connectToServer(url: string, options: ConnectOptions = {}): Promise<ServerTransport> {
  onlyKeys(options, ['code', 'room', 'reconnectFor'], 'connectToServer');
  const { room = ROOM_NAME, reconnectFor = 15_000 } = options;
  if (!/^(http|ws)s?:\/\/|^\//.test(text(url, 'The address of the server')))
    throw new TickstageError(`"${url}" is no address of a server. Give one such as http://localhost:2567.`);
  notNegative(reconnectFor, 'The reconnectFor of connectToServer');
  const code = options.code === undefined ? undefined : String(options.code).trim().toLowerCase();
  const unknown = (cause?: unknown): Error =>
    new TickstageError(`There is no match with the code "${code}".`, { code: 'no-match', cause });
  if (code !== undefined && !new RegExp(`^[0-9a-z]{${CODE_LENGTH}}$`).test(code)) throw unknown();
  try {
    const client = new Client(url);
    return new ColyseusTransport(client, await (code ? client.joinById(code) : client.create(room)), reconnectFor);
  } catch (cause) {
    if (isUnknownRoom(cause)) throw unknown(cause);
    throw new TickstageError(`Cannot connect to ${url}: ${messageOf(cause)}`, { code: 'no-server', cause });
  }
}
