import { filter, map, Subject } from 'rxjs';
import { Authority, type Client } from './authority/authority.js';
import type { Transport } from './types.js';

/** Each message begins with the id of the peer that it is from or for, and whether it is from player 0. */
const HEADER_BYTES = 5;
/** With no server to vouch for the clock, a stall is more likely the network's than the player's. */
const PATIENCE_MILLISECONDS = 5000;

function addressed(id: number, isFromHost: boolean, bytes: Uint8Array): Uint8Array {
  const message = new Uint8Array(HEADER_BYTES + bytes.length);
  new DataView(message.buffer).setUint32(1, id);
  message[0] = Number(isFromHost);
  message.set(bytes, HEADER_BYTES);
  return message;
}

/** Undefined unless the message goes that way. */
function idOf(message: Uint8Array, isFromHost: boolean): number | undefined {
  if (message.length < HEADER_BYTES || message[0] !== Number(isFromHost)) return undefined;
  return new DataView(message.buffer, message.byteOffset).getUint32(1);
}

/** Makes a transport to all other peers one to player 0. */
export function joinPeers(peers: Transport): Transport {
  const [id] = crypto.getRandomValues(new Uint32Array(1));
  return {
    send: (bytes) => peers.send(addressed(id, false, bytes)),
    received$: peers.received$.pipe(
      filter((message) => idOf(message, true) === id),
      map((message) => message.subarray(HEADER_BYTES)),
    ),
    close: () => peers.close?.(),
  };
}

/** Runs the server's part for all peers, and gives player 0's own transport to it. */
export function hostPeers(peers: Transport): { transport: Transport; advance(milliseconds: number): void } {
  const authority = new Authority({ patience: PATIENCE_MILLISECONDS }, true);
  const received = new Subject<Uint8Array>();
  const own = authority.connect({ send: (bytes) => received.next(bytes), close() {} });
  const clients = new Map<number, Client>();
  const subscription = peers.received$.subscribe({
    next(message) {
      const id = idOf(message, false);
      // Until player 0 has said what the game is, nobody else may. They say hello again.
      if (id === undefined || !authority.hasRules) return;
      if (!clients.has(id))
        clients.set(id, authority.connect({ send: (bytes) => peers.send(addressed(id, true, bytes)), close() {} }));
      clients.get(id)?.receive(message.subarray(HEADER_BYTES));
    },
    error: (error) => received.error(error),
    complete: () => received.complete(),
  });
  const close = (): void => {
    subscription.unsubscribe();
    authority.close('host-left', 'Player 0 has left, and a match without a server needs them.');
    peers.close?.();
  };
  return {
    transport: { send: own.receive, received$: received, close },
    advance: (milliseconds) => authority.advance(milliseconds),
  };
}
