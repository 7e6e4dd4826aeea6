import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { LocalDriver, LocalPresence, Server, type ServerOptions } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { text } from '../base/checks.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { ROOM_NAME } from '../net/colyseus-names.js';
import { LIMITS } from '../net/protocol.js';
import { createFront } from './front.js';
import { defineMatchRoom, type MatchRoomOptions } from './room.js';
import { silenceErrors } from './socket-errors.js';

/** What Colyseus puts before a message. */
const FRAME_HEADER_BYTES = 2;
const REDIS_PORT = 6379;
const EVERYWHERE = ['0.0.0.0', '::'];

/** What `startServer` takes. */
export interface StartServerOptions extends MatchRoomOptions {
  /** 2567 by default. With 0 it takes a free one. */
  port?: number;
  /** 127.0.0.1 by default, which only this machine can reach. */
  host?: string;
  /** The URL of a Redis, through which several processes share their matches. */
  redis?: string;
  /** With `redis`: the host, port and any path at which clients reach this very process. By default where it listens. */
  publicAddress?: string;
}

/** A server that listens. */
export interface RunningServer {
  /** For `connectToServer`. */
  readonly url: string;
  /** Tells all clients, and stops. */
  close(): Promise<void>;
}

/** A socket that gets into no room can send a bad frame too. */
class QuietTransport extends WebSocketTransport {
  constructor() {
    super({ noServer: true, maxPayload: LIMITS.uploadBytes + FRAME_HEADER_BYTES });
    this.wss.on('connection', silenceErrors);
  }
}

/** Redis's client would keep trying, and the server would listen without ever being ready. */
async function checkReachable({ hostname, port }: URL): Promise<void> {
  const socket = connect(Number(port || REDIS_PORT), hostname.replace(/^\[|\]$/g, ''));
  try {
    await once(socket, 'connect');
  } catch (cause) {
    throw new TickstageError(`Cannot reach Redis at ${hostname}: ${messageOf(cause)}`, { cause });
  } finally {
    socket.destroy();
  }
}

async function sharedThrough(redis: string | undefined): Promise<Pick<ServerOptions, 'presence' | 'driver'>> {
  if (redis === undefined) return { presence: new LocalPresence(), driver: new LocalDriver() };
  const [{ RedisPresence }, { RedisDriver }] = await Promise.all([
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ]).catch((cause) => {
    throw new TickstageError('For Redis, run: npm install @colyseus/redis-presence@0.18 @colyseus/redis-driver@0.18', {
      cause,
    });
  });
  await checkReachable(new URL(redis));
  return { presence: new RedisPresence(redis), driver: new RedisDriver(redis) };
}

/** Starts a Colyseus server for matches. Colyseus allows one in a process. */
export async function startServer(options: StartServerOptions = {}): Promise<RunningServer> {
  const { port = 2567, host = '127.0.0.1', redis, publicAddress, ...roomOptions } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new TickstageError(`The port of the server must be a whole number from 0 to 65535, but is ${port}.`);
  text(host, 'The host of the server');
  // Redis's client would take anything less for its default address.
  if (redis !== undefined && !(/^rediss?:\/\//.test(redis) && URL.canParse(redis) && new URL(redis).hostname))
    throw new TickstageError('The address of Redis must be a URL with a host, as in redis://HOST:PORT.');
  if (redis !== undefined && publicAddress === undefined && EVERYWHERE.includes(host))
    throw new TickstageError(`With Redis, a server on ${host} needs the public address at which clients reach it.`);
  const MatchRoom = defineMatchRoom(roomOptions);
  const inner = createServer();
  const front = createFront(inner);
  await once(front.listen(port, host), 'listening');
  const address = `${host.includes(':') ? `[${host}]` : host}:${(front.address() as AddressInfo).port}`;
  const stopListening = (): void => {
    inner.emit('close');
    front.close().closeAllConnections();
  };
  try {
    const server = new Server({
      ...(await sharedThrough(redis)),
      transport: new QuietTransport().attachToServer(inner),
      publicAddress: publicAddress ?? (redis && address),
      greet: false,
      gracefullyShutdown: false,
    });
    server.define(ROOM_NAME, MatchRoom);
    await server.serverless();
    return { url: `http://${address}`, close: () => server.gracefullyShutdown(false).finally(stopListening) };
  } catch (error) {
    stopListening();
    throw error;
  }
}
