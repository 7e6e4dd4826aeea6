import type { Observable } from 'rxjs';
import type { TagEvent } from '../api/events.js';
import type { Game } from '../api/game.js';
import type { Action, TagName, Tags, Untyped } from '../api/game-types.js';
import type { Input } from '../api/input.js';
import type { TickstageError } from '../base/errors.js';
import type { InputFrame } from '../features/input/index.js';

/** Carries a match's messages to and from all the others: reliably and in order, with any delay. */
export interface Transport {
  send(bytes: Uint8Array): void;
  /** When it completes or fails, the match is over. */
  readonly received$: Observable<Uint8Array>;
  /** Whether it leads to a server. Without one, player 0 does the server's work. */
  readonly hasServer?: boolean;
  /** For one with a server: emits false when the connection drops, and true when there is a new one. */
  readonly connected$?: Observable<boolean>;
  /** Called when the match is over. */
  close?(): void;
}

/**
 * The events that a page may send, by name: an event's `type`, `tag.NAME`, `command.PLUGIN.NAME` or `game.pause`. A
 * function decides on every machine whether one counts, so it must be deterministic. It gets the event, the tag's
 * args, the command's arguments, or `{ paused, name }`.
 */
export type AllowedEvents = Readonly<
  Record<string, true | ((data: Untyped, player: number, game: Untyped) => boolean)>
>;

/** What `createMatch` takes. */
export interface MatchOptions {
  transport: Transport;
  /** The seat to take, counted from 0. By default the first that is free. */
  player?: number | 'spectator';
  /** Steps between a press and its effect: 2 by default. More of them mean shorter rollbacks. */
  inputDelay?: number;
  /** How many steps it may predict before it waits: half a second's by default. */
  maxRollback?: number;
  /** None by default. */
  allow?: AllowedEvents;
  /** How many players it waits for before it starts: all by default. The first to arrive decides. */
  startWith?: number;
  /** With `false` the pointer is not sent, so that moving the mouse causes no rollback. */
  pointer?: boolean;
  /** An earlier match's `key`, to get its seat back after a reload of the page. With null it makes a new one. */
  key?: string | null;
}

/** `connecting` lasts until the first answer, and `waiting` until the other players or a save of the world are there. */
export type MatchStatus = 'connecting' | 'waiting' | 'playing' | 'reconnecting' | 'ended';

/** A player is `away` while their input is late, or their connection is down. */
export type SeatStatus = 'empty' | 'present' | 'away';

/** How a match is going on this machine. */
export interface MatchStats {
  /** The round trip to the server or to player 0, in milliseconds. */
  readonly ping: number;
  readonly rollbacks: number;
  /** The steps that all rollbacks have played again, and those of the last. */
  readonly replayedSteps: number;
  readonly lastRollback: number;
  /** Ticks without a step, because this machine was too far ahead. */
  readonly waits: number;
  readonly bytesSent: number;
  readonly bytesReceived: number;
}

/** The world has gone back to the end of step `to`, and played up to step `from` again. */
export interface Rollback {
  readonly from: number;
  readonly to: number;
}

/** A step whose input is final. */
export interface ConfirmedStep {
  readonly step: number;
  /** For each player. */
  readonly frames: readonly InputFrame[];
  /** What pages sent, which happened just before the step. `to` is the id of the receiver, or of a tag's source. */
  readonly events: readonly { player: number; name: string; to: number | undefined; data: Untyped }[];
}

/** One machine's part in a game over the network. */
export interface Match<T = Untyped> {
  readonly game: Game<T>;
  /** Undefined for a spectator, and until a seat that was not named has been given. */
  readonly player: number | undefined;
  /** The secret that holds the seat. */
  readonly key: string;
  /** This machine's devices. */
  readonly input: Input<Action<T>>;
  /**
   * Call it `stepsPerSecond` times a second, in place of `game.step()`. It takes one step, or none or several to keep
   * time with the others. With `draw: false` the draw events are skipped.
   */
  tick(options?: { draw?: boolean }): void;

  readonly status: MatchStatus;
  /** Emits the status at once, and then each change of it. */
  readonly status$: Observable<MatchStatus>;
  /** For each player. */
  readonly seats: readonly SeatStatus[];
  /** Emits the seats at once, and then each change of them. */
  readonly seats$: Observable<readonly SeatStatus[]>;
  readonly stats: MatchStats;
  /** Emits after each rollback. */
  readonly rollbacks$: Observable<Rollback>;
  /** Emits a `Desync`, or the error that has ended the match. With no subscriber, `tick` throws it. */
  readonly errors$: Observable<TickstageError>;

  /** The last step that no rollback will change. */
  readonly confirmedStep: number;
  /** Emits each step as it is confirmed. */
  readonly confirmed$: Observable<ConfirmedStep>;
  /** Like `game.select`, but it emits only what confirmed steps have left. */
  select<Value>(selector: (game: Game<T>) => Value, equals?: (a: Value, b: Value) => boolean): Observable<Value>;
  /** Like `game.tag$`, but it emits each broadcast exactly once, when its step is confirmed. */
  tag$<Name extends TagName<T>>(name: Name): Observable<Omit<TagEvent<Tags<T>[Name], T>, 'type'>>;
  /** The confirmed steps as a recording, for `replay`. */
  export(): string;

  /** Gives up the seat and closes the transport. The game is a local one again. */
  leave(): void;
}

/** What a server knows of its game. With none of it, the first client of each match says what the game is. */
export interface ServerOptions {
  /** Makes a game as the clients do. The server runs it as referee: it checks their hashes, and gives the saves. */
  referee?: () => Game;
  /** With a referee, the `allow` of the clients' matches. */
  allow?: AllowedEvents;
  /** How many players a match waits for, whatever its clients say. */
  startWith?: number;
  /** How long a late player's input is waited for, in milliseconds: 500 by default. */
  patience?: number;
}
