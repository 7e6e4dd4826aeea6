import { Subject } from 'rxjs';
import { notNegative, onlyKeys } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { SeededRandom } from '../base/random.js';
import { Authority, type Client } from './authority/authority.js';
import type { ServerOptions, Transport } from './types.js';

/** How slow a connection is, in milliseconds. */
export interface Latency {
  /** One way: to the server or, without one, to each other peer. 0 by default. */
  delay?: number;
  /** Each message takes up to this much longer, at random, but none overtakes another. 0 by default. */
  jitter?: number;
}

/** What `createMemoryNetwork` takes. */
export interface MemoryNetworkOptions extends Latency {
  /** Of the jitter. 0 by default. */
  seed?: number;
  /** Puts a server in the middle, as with Colyseus. */
  server?: boolean | ServerOptions;
}

/** One machine's connection to a network in memory. Its `delay` and `jitter`, where set, replace the network's. */
export interface MemoryTransport extends Transport, Latency {
  /** Holds its messages, both ways, for that long. */
  stall(milliseconds: number): void;
  /** Cuts it off from the server, with all that is on its way. It connects again after that long, or by default never. */
  drop(milliseconds?: number): void;
}

/** A network in memory, for one match. Its `delay` and `jitter` can be changed at any time. */
export interface MemoryNetwork extends Required<Latency> {
  connect(latency?: Latency): MemoryTransport;
  /** Lets time pass, and delivers what is due. Nothing arrives otherwise. */
  advance(milliseconds: number): void;
}

/** Messages one way, in order. */
type Wire = { readonly due: number; readonly deliver: () => void }[];

class Port implements MemoryTransport {
  delay: number | undefined;
  jitter: number | undefined;
  readonly hasServer: boolean;
  readonly received$ = new Subject<Uint8Array>();
  readonly connected$ = new Subject<boolean>();
  private readonly up: Wire = [];
  private readonly down: Wire = [];
  private client: Client | undefined;
  private stalledUntil = 0;
  private backAt = Infinity;
  private isClosed = false;

  constructor(
    private readonly network: Network,
    { delay, jitter }: Latency,
  ) {
    Object.assign(this, { delay, jitter });
    this.hasServer = network.authority !== undefined;
    this.dial();
  }

  send(message: Uint8Array): void {
    const { client, network } = this;
    const bytes = message.slice();
    if (client) this.post(this.up, () => client.receive(bytes));
    else if (!this.hasServer) {
      this.post(this.up, () => {
        for (const port of network.ports) if (port !== this) port.post(port.down, () => port.received$.next(bytes), 0);
      });
    }
  }

  stall(milliseconds: number): void {
    this.stalledUntil = this.network.now + notNegative(milliseconds, 'The length of a stall');
  }

  drop(milliseconds = Infinity): void {
    if (!this.hasServer) throw new TickstageError('Only a connection to a server can drop. Between peers, use stall.');
    if (milliseconds !== Infinity) notNegative(milliseconds, 'The length of a drop');
    const { client } = this;
    this.backAt = this.network.now + milliseconds;
    this.client = undefined;
    this.up.length = this.down.length = 0;
    client?.disconnect();
    if (client) this.connected$.next(false);
  }

  close(): void {
    const { client } = this;
    this.isClosed = true;
    this.backAt = Infinity;
    this.post(this.up, () => {
      client?.disconnect();
      this.network.ports.delete(this);
    });
  }

  /** Returns whether anything was due. */
  deliver(): boolean {
    const { now } = this.network;
    if (now >= this.backAt && !this.isClosed) {
      this.backAt = Infinity;
      this.dial();
      this.connected$.next(true);
    }
    const wire = now >= this.stalledUntil && [this.up, this.down].find(([first]) => first?.due <= now);
    if (wire) wire.shift()?.deliver();
    return !!wire;
  }

  private dial(): void {
    this.client = this.network.authority?.connect({
      send: (bytes) => this.post(this.down, () => this.received$.next(bytes)),
      close: () => this.post(this.down, () => this.received$.complete()),
    });
  }

  private post(wire: Wire, deliver: () => void, milliseconds = this.latency()): void {
    wire.push({ due: this.network.now + milliseconds, deliver });
  }

  private latency(): number {
    const { network } = this;
    const { delay = network.delay, jitter = network.jitter } = this;
    return notNegative(delay, 'A delay') + network.random.float(notNegative(jitter, 'A jitter'));
  }
}

class Network implements MemoryNetwork {
  delay: number;
  jitter: number;
  now = 0;
  readonly ports = new Set<Port>();
  readonly random: SeededRandom;
  readonly authority: Authority | undefined;

  constructor({ delay = 0, jitter = 0, seed = 0, server }: MemoryNetworkOptions) {
    this.delay = notNegative(delay, 'A delay');
    this.jitter = notNegative(jitter, 'A jitter');
    this.random = new SeededRandom(seed, () => {});
    this.authority = server ? new Authority(server === true ? {} : server) : undefined;
  }

  connect(latency: Latency = {}): MemoryTransport {
    onlyKeys(latency, ['delay', 'jitter'], 'connect');
    const port = new Port(this, latency);
    this.ports.add(port);
    return port;
  }

  advance(milliseconds: number): void {
    this.now += notNegative(milliseconds, 'The milliseconds of advance');
    this.deliver();
    this.authority?.advance(milliseconds);
    this.deliver();
  }

  private deliver(): void {
    while ([...this.ports].filter((port) => port.deliver()).length > 0);
  }
}

/** A network with delay and jitter and no sockets, for tests and for two views on one page. */
export function createMemoryNetwork(options: MemoryNetworkOptions = {}): MemoryNetwork {
  onlyKeys(options, ['delay', 'jitter', 'seed', 'server'], 'createMemoryNetwork');
  return new Network(options);
}
