import { type Client, CloseCode, ErrorCode, Protocol, Room, ServerError } from '@colyseus/core';
import type { Untyped } from '../api/game-types.js';
import { whole } from '../base/checks.js';
import { messageOf } from '../base/errors.js';
import {
  Authority,
  type Client as Connection,
  checkServerOptions,
  HOLD_MILLISECONDS,
} from '../net/authority/authority.js';
import { CODE_LENGTH, MESSAGE_TYPE } from '../net/colyseus-names.js';
import { secret } from '../net/options.js';
import { LIMITS } from '../net/protocol.js';
import type { ServerOptions } from '../net/types.js';
import { silenceErrors } from './socket-errors.js';

const TICK_MILLISECONDS = 1000 / 60;
/** When the process itself has stalled, that is not the players' lateness. */
const LONGEST_TICK_MILLISECONDS = 100;
/** A client that leaves this much unread is dropped: two saves, or both sides of a desync, and some more. */
const UNREAD_BYTES = 3 * LIMITS.uploadBytes;
/** The most players, the spectators, and some who are connecting again. */
const MAX_CLIENTS = 96;
/** A full server says so in its log at most this often. */
const WARN_EVERY_MILLISECONDS = 60_000;

/** What `defineMatchRoom` takes. */
export interface MatchRoomOptions extends ServerOptions {
  /** How many matches this process opens: 500 by default. */
  maxMatches?: number;
}

/** Colyseus decodes other frames before a room sees them, and a malformed one can throw there. */
function isExpected(frame: Uint8Array): boolean {
  if (frame[0] === Protocol.ROOM_DATA_BYTES) return frame[1] === MESSAGE_TYPE;
  return frame.length === 1 && (frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM);
}

/** Makes the Colyseus room class of a match, for `server.define`. Its rooms are private, and their id is the code. */
export function defineMatchRoom({ maxMatches = 500, ...options }: MatchRoomOptions = {}): new () => Untyped {
  // Untyped, because Colyseus's own types need those of its optional packages.
  checkServerOptions(options);
  whole(maxMatches, 'The maxMatches of the server', 1);
  // A game that cannot be refereed is refused now, and not by the first client.
  new Authority(options).close('', '');
  let open = 0;
  let warnedAt = -Infinity;
  const refuseAsFull = (): never => {
    if (performance.now() - warnedAt > WARN_EVERY_MILLISECONDS) {
      warnedAt = performance.now();
      console.warn(`The server is full: it refuses new matches while it has ${maxMatches}.`);
    }
    // Colyseus prints the stack of any other kind of error.
    throw new ServerError(ErrorCode.MATCHMAKE_UNHANDLED, 'The server is full.');
  };

  return class MatchRoom extends Room {
    override maxClients = MAX_CLIENTS;
    override autoDispose = false;
    /** The match has a closer limit for its own messages. This one is for Colyseus's. */
    override maxMessagesPerSecond = 4 * LIMITS.burstMessages;
    #authority: Authority | undefined;
    readonly #connections = new Map<Client, Connection>();
    #emptyFor = 0;

    override async onCreate(): Promise<void> {
      if (open >= maxMatches) refuseAsFull();
      this.#authority = new Authority(options);
      open++;
      this.roomId = secret(CODE_LENGTH);
      await this.setPrivate(true);
      this.onMessageBytes(MESSAGE_TYPE, (client, bytes: Uint8Array) =>
        this.#contained(() => this.#connections.get(client)?.receive(bytes)),
      );
      this.setTimestep((elapsed) => this.#advance(Math.max(0, elapsed)), TICK_MILLISECONDS);
      // There is no Colyseus state to patch.
      this.patchRate = null;
    }

    override onJoin(client: Client): void {
      const kick = (code: number): void => this.kickClient(client.sessionId, code);
      const connection = this.#authority?.connect({
        send(bytes) {
          const socket = client.ref as { bufferedAmount?: number; terminate?(): void };
          if ((socket.bufferedAmount ?? 0) > UNREAD_BYTES) socket.terminate?.();
          else client.sendBytes(MESSAGE_TYPE, bytes);
        },
        close: () => kick(CloseCode.CONSENTED),
      });
      if (connection) this.#connections.set(client, connection);
      client.ref.prependListener('message', (frame: Uint8Array) => isExpected(frame) || kick(CloseCode.WITH_ERROR));
      silenceErrors(client.ref);
      client.ref.on('error', () => kick(CloseCode.WITH_ERROR));
    }

    override onLeave(client: Client, code?: number): void {
      const connection = this.#connections.get(client);
      // Colyseus gives that code too, to a client that goes past its rate.
      if (code === CloseCode.WITH_ERROR) connection?.expel();
      else connection?.disconnect();
      this.#connections.delete(client);
      if (this.#connections.size === 0 && !this.#authority?.holdsSeats) this.#emptyFor = Infinity;
    }

    override onBeforeShutdown(): void {
      this.#close('server-closed', 'The server is shutting down.');
    }

    override onDispose(): void {
      this.#close('server-closed', 'The server has closed this match.');
    }

    #advance(elapsed: number): void {
      this.#emptyFor = this.#connections.size > 0 ? 0 : this.#emptyFor + elapsed;
      if (this.#emptyFor > HOLD_MILLISECONDS) void this.disconnect();
      else this.#contained(() => this.#authority?.advance(Math.min(elapsed, LONGEST_TICK_MILLISECONDS)));
    }

    /** What goes wrong in one match, such as in its referee, must not end the process. */
    #contained(work: () => void): void {
      try {
        work();
      } catch (error) {
        console.error(error);
        this.#close('server-error', `The server has ended the match: ${messageOf(error)}`);
      }
    }

    #close(code: string, message: string): void {
      const authority = this.#authority;
      if (!authority) return;
      this.#authority = undefined;
      open--;
      authority.close(code, message);
      void this.disconnect();
    }
  };
}
