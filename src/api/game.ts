import type { Observable, SchedulerLike } from 'rxjs';
import type { Random } from '../base/random.js';
import type { CallLaterOptions } from '../clock/call-later.js';
import type { TimeUnits } from '../clock/duration.js';
import type { Phase, PhaseEvent } from '../clock/phases.js';
import type { TimeSource, TimeSourceOptions } from '../clock/time-source.js';
import type { SpriteDefinition } from '../draw/sprite-definition.js';
import type { PathDefinition } from '../space/path.js';
import type { Audio, SoundDefinition } from './audio.js';
import type { Camera } from './camera.js';
import type { TagEvent } from './events.js';
import type { Action, Globals, TagName, Tags, Untyped } from './game-types.js';
import type { Input, PlayerOptions } from './input.js';
import type { AnyInstance, Found, Target } from './instance.js';
import type { InstanceOf, ObjectDefinition, VarsOf } from './object.js';
import type { Plugin } from './plugin.js';
import type { GotoOptions, Room, RoomDefinition, SpawnOptions } from './room.js';
import type { Migrate } from './saving.js';

/** Code that runs at set moments, for `me.startTimeline`. */
export interface TimelineDefinition {
  readonly name: string;
  readonly moments: Readonly<Record<number, (me: AnyInstance) => void>>;
}

/** What `createGame` takes. */
export interface GameOptions<T = Untyped> {
  /** Every object that can be spawned. */
  objects: readonly ObjectDefinition[];
  /** Set up in this order, but each after those that it requires. */
  plugins?: readonly Plugin[];
  /** One empty room by default. */
  rooms?: readonly RoomDefinition<T>[];
  sprites?: readonly SpriteDefinition[];
  sounds?: readonly SoundDefinition[];
  timelines?: readonly TimelineDefinition[];
  paths?: readonly PathDefinition[];
  /** Each action's key, mouse, touch and gamepad codes. */
  input?: Readonly<Record<Action<T>, string | readonly string[]>>;
  /** How many play, or a list with each one's options: 1 by default, and at most 64. */
  players?: number | readonly PlayerOptions<Action<T>>[];
  /** Plain data, cloned for the game. */
  globals?: Globals<T>;
  /** 0 by default. */
  seed?: number;
  /** 60 by default. */
  stepsPerSecond?: number;
  /** The screen's size in pixels: by default the first room's, up to 1920×1080, or 640×480. */
  width?: number;
  height?: number;
  /** Raise it when saves need `migrate`. 1 by default. */
  version?: number;
  /** Upgrades a save of an older `version` before it is loaded. */
  migrate?: Migrate;
}

type BroadcastArgs<Args> =
  Record<never, never> extends Args
    ? [source?: AnyInstance | null, args?: Args]
    : undefined extends Args
      ? [source?: AnyInstance | null, args?: Args]
      : [source: AnyInstance | null | undefined, args: Args];

declare const opaque: unique symbol;

/** A copy of one game's world in memory, good for any number of restores. */
export interface Snapshot {
  /** The `stepCount` that it was taken at. */
  readonly step: number;
  /** Exists only for the compiler. */
  readonly [opaque]: true;
}

/** A running world. */
export interface Game<T = Untyped> {
  /** The screen's size, in the game's pixels. */
  readonly width: number;
  readonly height: number;
  readonly stepsPerSecond: number;

  /** Enters the first room, or the one named. The first `step`, `spawn` or `mount` calls it for you. */
  start(options?: { room?: string }): void;
  /** With `draw: false` the draw events are skipped, which changes nothing in the world. */
  step(count?: number, options?: { draw?: boolean }): void;
  /** Steps until the predicate holds, and returns how many steps that took. Throws after `max`: 10,000 by default. */
  stepUntil(predicate: (game: Game<T>) => unknown, options?: { max?: number; draw?: boolean }): number;
  /** The number of the running step, or else of the last. The first is 1. */
  readonly stepCount: number;
  /** Emits each phase of each step, after the instances have had it. */
  readonly phases$: Observable<PhaseEvent>;
  /** Emits one phase of each step. */
  phase$(phase: Phase): Observable<PhaseEvent>;
  /** An RxJS scheduler on game time, in milliseconds. */
  readonly scheduler: SchedulerLike;
  /** Emits when a step or load is over, and when the game ends or restarts between steps: the time to read the world. */
  readonly settled$: Observable<void>;
  /** From the next step on, only `runsWhilePaused` objects, global timers and draw events run. Pauses of different names nest. */
  pause(name?: string): void;
  /** Ends the pause of that name, or the one without. The game goes on when none is left. */
  resume(name?: string): void;
  /** Whether any pause is on, or a menu of `tickstage/menus` holds the game. */
  readonly paused: boolean;
  /** Holds the world like a pause for the next steps, and keeps presses for afterwards: hit-stop. */
  freeze(steps: number): void;
  /** Runs once this step is over or, between steps, at once. */
  afterStep(callback: () => void): void;

  /** A cold timer that runs through pauses and outlives rooms. */
  callLater(period: number, units: TimeUnits, options?: CallLaterOptions): Observable<void>;
  /** The roots of the time sources. Only the global tree runs while the game is paused. */
  readonly time: { readonly global: TimeSource; readonly game: TimeSource };
  /** Makes a timer, which waits until its `start`. */
  createTimeSource(options: TimeSourceOptions): TimeSource;
  /** Finds a time source by its name. */
  timeSource(name: string): TimeSource | undefined;

  /** Makes an instance. Its `create` has run, and its machine has started, when this returns. */
  spawn<O extends ObjectDefinition>(object: O, options?: SpawnOptions<VarsOf<O>>): InstanceOf<O>;
  /** The active instances of an object and its descendants, oldest first. */
  all<O extends ObjectDefinition>(object: O): InstanceOf<O>[];
  all(): AnyInstance<T>[];
  /** The oldest active instance of an object and its descendants. */
  first<O extends ObjectDefinition>(object: O): InstanceOf<O> | undefined;
  /** How many `all` would return. */
  count(object?: ObjectDefinition): number;
  nearest<O extends ObjectDefinition>(x: number, y: number, object: O): InstanceOf<O> | undefined;
  get(id: number): AnyInstance<T> | undefined;
  /** The oldest active instance of that name. `'door#7'` is the `door` that this room placed with the id 7. */
  named(name: string): AnyInstance<T> | undefined;
  /** Activates every deactivated instance, or those of one object. */
  activateAll(object?: ObjectDefinition): void;
  /** The instances whose masks hold the point, oldest first. */
  queryPoint<Wanted extends Target>(x: number, y: number, target?: Wanted): Found<Wanted, T>[];
  queryRect<Wanted extends Target>(
    x: number,
    y: number,
    width: number,
    height: number,
    target?: Wanted,
  ): Found<Wanted, T>[];
  queryCircle<Wanted extends Target>(x: number, y: number, radius: number, target?: Wanted): Found<Wanted, T>[];
  /** Like `queryRect`, but it allocates nothing: it writes over the start of `into`, and returns how many it found. */
  queryRectInto<Wanted extends Target>(
    into: NoInfer<Found<Wanted, T>>[],
    x: number,
    y: number,
    width: number,
    height: number,
    target?: Wanted,
  ): number;
  /** Like `queryCircle`, but it allocates nothing: it writes over the start of `into`, and returns how many it found. */
  queryCircleInto<Wanted extends Target>(
    into: NoInfer<Found<Wanted, T>>[],
    x: number,
    y: number,
    radius: number,
    target?: Wanted,
  ): number;
  /** The instances that the line crosses, nearest first. */
  queryLine<Wanted extends Target>(x1: number, y1: number, x2: number, y2: number, target?: Wanted): Found<Wanted, T>[];
  /** Where the line first meets the target, tiles included. `other` is undefined for a tile. */
  raycast<Wanted extends Target>(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    target: Wanted,
  ): { x: number; y: number; other: Found<Wanted, T> | undefined } | undefined;

  /** Gives `tag.NAME` to each instance that handles it, oldest first and at once, and then to `tag$`. */
  broadcast<Name extends TagName<T>>(name: Name, ...rest: BroadcastArgs<Tags<T>[Name]>): void;
  /** Emits each broadcast of a tag, after the instances have had it. */
  tag$<Name extends TagName<T>>(name: Name): Observable<Omit<TagEvent<Tags<T>[Name], T>, 'type'>>;

  readonly room: Room;
  /** Changes room after this step's `endStep`. With `fade`, it does so halfway through that. The last request wins. */
  gotoRoom(name: string, options?: GotoOptions): void;
  /** Null unless a `fade` is under way. `cover` goes from 0 to 1 and back, and on its way back `to` is null. */
  readonly transition: { readonly to: string | null; readonly cover: number } | null;
  /** Enters the current room anew, even a persistent one. */
  restartRoom(): void;
  /** Starts over with fresh globals and no timers: after `endStep` or, between steps, at once. */
  restart(): void;
  /** Ends the game: after `endStep` or, between steps, at once. Steps then do nothing. */
  end(): void;
  readonly ended: boolean;
  readonly cameras: readonly Camera[];
  /** The first camera. */
  readonly camera: Camera;

  /** What a plugin's `setup` has returned for this game. */
  plugin<Api>(plugin: Plugin<Api>): Api;

  /** The first player's input. */
  readonly input: Input<Action<T>>;
  /** Each player's input. */
  readonly inputs: readonly Input<Action<T>>[];
  readonly audio: Audio;
  /** Plain data that outlives rooms, and is saved. */
  readonly globals: Globals<T>;
  readonly random: Random;
  /**
   * Emits a copy of the selected value at once, and then after each step or load that has changed it, also
   * inside an array or object changed in place.
   */
  select<Value>(selector: (game: Game<T>) => Value, equals?: (a: Value, b: Value) => boolean): Observable<Value>;

  /** The whole world as text. */
  save(): string;
  /** Replaces the world, or throws and leaves it as it was. */
  load(text: string): void;
  /** Copies all that a save holds, without turning it into text. */
  snapshot(): Snapshot;
  /** Puts the world back in place. Handles stay good, also those of instances destroyed since. */
  restore(snapshot: Snapshot): void;
  /** An independent copy that nobody sees or hears. Without a `seed` it rolls the same dice. */
  fork(options?: { seed?: number }): Game<T>;
  /** Emits after each load or restore. */
  readonly loaded$: Observable<void>;
  /** A fingerprint of the world: equal worlds have equal hashes. */
  hash(): string;
  /** Whether a recording is driving the game. */
  readonly replaying: boolean;
  /** Whether a recording is playing steps only to reach another. A page need not show them; rules must not read this. */
  readonly seeking: boolean;

  /** Emits each fault. With no subscriber, `step` throws it at the end of the step. */
  readonly errors$: Observable<Error>;
  /** Gives every instance `cleanUp`, stops all timers and completes all streams. */
  dispose(): void;
}
