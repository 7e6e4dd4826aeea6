import type { Observable } from 'rxjs';
import type { AnyActorRef, StateValue } from 'xstate';
import type { CallLaterOptions } from '../clock/call-later.js';
import type { TimeUnits } from '../clock/duration.js';
import type { TimelineState } from '../clock/timeline.js';
import type { Blend } from '../draw/gfx.js';
import type { Ease } from '../space/easing.js';
import type { PathDefinition, PathEnd } from '../space/path.js';
import type { Box, Mask, Point } from '../space/shapes.js';
import type { Game } from './game.js';
import type { Action, AnyEvent, Fields, SentEvent, Untyped } from './game-types.js';
import type { Input } from './input.js';
import type { InstanceOf, ObjectDefinition } from './object.js';
import type { TileLayer } from './tiles.js';

declare const lineage: unique symbol;

/** An instance of any object. */
export type AnyInstance<T = Untyped> = Instance<Fields, never, T>;

/** An object with its descendants, an instance, a tile layer, the name of an object or tile layer, or several. */
export type Target = ObjectDefinition | AnyInstance | TileLayer | string | readonly Target[];

/** The instances that a search for a target finds. */
export type Found<Wanted, T> = Wanted extends ObjectDefinition ? InstanceOf<Wanted> : AnyInstance<T>;

/** Where a mask meets a wall. */
export interface Contact<T = Untyped> {
  /** Undefined for a tile. */
  readonly other: AnyInstance<T> | undefined;
  /** The name of its object or tile layer. */
  readonly name: string;
  /** A vector of length 1 that points out of the wall: `{ x: 0, y: -1 }` on a floor. */
  readonly normal: Readonly<Point>;
  /** Whether it can stand there, by its gravity and `maxSlope`. */
  readonly isFloor: boolean;
}

/** What `moveAndCollide` met. */
export interface Blocked<T = Untyped> {
  /** Whether the move was cut short on that axis. */
  readonly x: boolean;
  readonly y: boolean;
  /** The instances that did so. */
  readonly others: AnyInstance<T>[];
}

/** Options of `me.sendLater`. */
export interface SendLaterOptions extends CallLaterOptions {
  /** For `cancel`. It replaces a pending event with the same id. */
  id?: string;
}

/** Options of `me.tween`. */
export interface TweenOptions {
  /** `'linear'` by default. */
  ease?: Ease;
  /** For `cancel`, and names the `tweenEnd.ID` event. */
  id?: string;
  /** Turns `angle` and `direction` the short way round: from 350 to 10 is 20 degrees. */
  shortest?: boolean;
}

/** Where a `moveTo` leads. */
export interface Destination extends Readonly<Point> {
  /** It is getting no nearer, and goes on trying. */
  readonly blocked: boolean;
}

/** Options of `me.startPath`. */
export interface PathOptions {
  /** `'stop'` by default. */
  end?: PathEnd;
  /** Shift the path so that it starts where the instance is. */
  relative?: boolean;
}

export const TWEENABLE = [
  'x',
  'y',
  'z',
  'xScale',
  'yScale',
  'angle',
  'alpha',
  'tint',
  'depth',
  'sortOffset',
  'imageIndex',
  'imageSpeed',
  'speed',
  'direction',
  'hSpeed',
  'vSpeed',
] as const;

/** The values that a tween ends on. */
export type TweenTargets<Vars = Fields> = { [Key in (typeof TWEENABLE)[number]]?: number } & {
  vars?: NumbersOf<Vars>;
};

/** Some of the numbers in `Data`, at any depth. */
type NumbersOf<Data> = {
  [Key in keyof Data]?: 0 extends 1 & Data[Key]
    ? number | NumbersOf<Fields>
    : NonNullable<Data[Key]> extends object
      ? NumbersOf<NonNullable<Data[Key]>>
      : number;
};

/** One thing in the world: the `me` of every handler. */
export interface Instance<Vars = Fields, Names extends string = never, T = Untyped, Path extends string = string> {
  /** Exists only for the compiler. */
  readonly [lineage]: Record<Names, true>;

  /** Counts up from 1, so a lower id is older. */
  readonly id: number;
  readonly object: ObjectDefinition;
  /** What `game.named` finds it by. */
  readonly name: string | undefined;
  readonly game: Game<T>;
  /** Whose input it hears, counted from 0. Without one it hears every player's. */
  player: number | undefined;
  /** Its player's input, or else the first player's. */
  readonly input: Input<Action<T>>;
  /** False once it is destroyed or its room has ended. */
  readonly exists: boolean;
  /** False also while it is deactivated, or waits in a persistent room. */
  readonly active: boolean;
  /** Its code has thrown. It stands still, and gets no event but `cleanUp`. */
  readonly faulted: boolean;
  /** Its own data, which is saved. */
  readonly vars: Vars;
  /** Whether it is of this object or of a descendant. */
  is<O extends ObjectDefinition>(object: O): this is InstanceOf<O>;

  /** Its XState actor. A load replaces the actor, but not the instance. */
  readonly actor: AnyActorRef;
  /** The machine's state value. Inside an action it is still the state being left. */
  readonly state: StateValue;
  /** Emits the state value at once and on each change, and completes with the instance. */
  readonly state$: Observable<StateValue>;
  /** Whether a state such as `'alive.chase'` is active. */
  matches(path: Path | Exclude<StateValue, string>): boolean;
  /** Whether an active state has this among its XState `tags`. Unlike `matches`, it suits any machine. */
  hasStateTag(tag: string): boolean;
  /** Hands an event to its handlers and machine at once or, in mid-transition, when that is over. */
  send(event: SentEvent<T>): void;

  /** In the room, in pixels. y grows downward. */
  x: number;
  y: number;
  /** Its height above the ground. Its sprite is drawn that many pixels higher, and still sorts and collides at `y`. */
  z: number;
  /** Where it was when the step began. */
  readonly xPrevious: number;
  readonly yPrevious: number;
  /** Setting it gives up a depth of its own. */
  layer: string;
  /** Higher is farther back. Setting it lifts the instance out of its layer. */
  depth: number;
  /** Added to `y` when sorting. */
  sortOffset: number;
  /** Moves it without a glide between steps. */
  teleport(x: number, y: number): void;

  /** Pixels a step. */
  speed: number;
  /** Degrees in [0, 360): 0 is right and 90 is up. */
  direction: number;
  /** The same velocity as `speed` and `direction`, by axis. */
  hSpeed: number;
  vSpeed: number;
  /** Taken off `speed` each step. */
  friction: number;
  /** Added to the velocity each step, toward `gravityDirection`, which is 270 (down) by default. */
  gravity: number;
  gravityDirection: number;
  /** Sets `speed` and `direction`, and does not stop. */
  moveTowards(x: number, y: number, speed: number): void;
  /** Moves there, stops, and gets `arrived`. Setting the velocity calls that off, with `moveCancelled`. */
  moveTo(x: number, y: number, speed: number): void;
  /** Null unless it is on a `moveTo`. */
  readonly destination: Destination | null;
  /** From origin to origin. To an object it is that to its nearest other instance, or `Infinity` without one. */
  distanceTo(target: ObjectDefinition | Readonly<Point>): number;
  distanceTo(x: number, y: number): number;
  /** To an object without another instance it is the instance's own `direction`. */
  directionTo(target: ObjectDefinition | Readonly<Point>): number;
  directionTo(x: number, y: number): number;
  /** Follows a named path or a list of points, backwards at a negative speed, and gets `pathEnd` at each end. */
  startPath(path: string | PathDefinition['points'], speed: number, options?: PathOptions): void;
  /** Leaves its path, and gets `pathCancelled`. */
  endPath(): void;
  /** Changes numbers over time. It takes over those that another tween is changing. */
  tween(targets: TweenTargets<Vars>, period: number, units: TimeUnits, options?: TweenOptions): void;

  /** A different sprite starts at frame 0. */
  sprite: string | null;
  /** The sprite's frame, from 0. */
  imageIndex: number;
  /** A factor on the sprite's own pace. */
  imageSpeed: number;
  xScale: number;
  yScale: number;
  /** Degrees, counterclockwise. */
  angle: number;
  /** A colour, `0xRRGGBB`, that multiplies its sprite. */
  tint: number;
  /** From 0, clear, to 1. */
  alpha: number;
  blend: Blend;
  /** Shows its whole shape in one colour: white for 6 steps by default. No rule, hash or save sees it. */
  flash(color?: number, steps?: number): void;
  /** While false it gets no draw event. */
  visible: boolean;
  /** Plays a sprite from its start, unless that sprite is looping and should go on looping. At a negative `imageSpeed`, one that does not loop starts from its end. */
  play(sprite: string, options?: { loop?: boolean }): void;

  /** Its own mask. With `null` it has its sprite's. */
  mask: Mask | null;
  /** The box around its mask; without a mask, a point. */
  readonly bbox: Readonly<Box>;
  /** Whether it would overlap the target if it were there. */
  placeMeeting(x: number, y: number, target: Target): boolean;
  /** The oldest instance that it would overlap if it were there. */
  instancePlace<Wanted extends Target>(x: number, y: number, target: Wanted): Found<Wanted, T> | undefined;
  /** Moves as far as it can, sliding along the target. It ends flush, and never passes through. */
  moveAndCollide(dx: number, dy: number, target: Target): Blocked<T>;
  /**
   * What would first stop that move, and the part of the move that is free, from 0 to 1. Nothing moves. The target is
   * its `blockedBy` by default. With `oneWay: false`, one-way walls do not count.
   */
  sweep(
    dx: number,
    dy: number,
    target?: Target,
    options?: { oneWay?: boolean },
  ): (Contact<T> & { readonly fraction: number }) | undefined;

  /** It gets `alarm.NAME` in this many steps. 0 or less cancels. */
  setAlarm(name: string, steps: number): void;
  /** Steps left: 0 for the rest of the step in which it fires, and −1 when idle. */
  getAlarm(name: string): number;
  /** Emits each time that alarm fires. */
  alarm$(name: string): Observable<void>;
  /** A cold timer that ends with the instance. It cannot be saved: inside `streams` it starts again on load. */
  callLater(period: number, units: TimeUnits, options?: CallLaterOptions): Observable<void>;
  /** Sends itself an event later. This is data, so it is saved. */
  sendLater(event: SentEvent<T>, period: number, units: TimeUnits, options?: SendLaterOptions): void;
  /** Cancels the `sendLater` or tween with this id. */
  cancel(id: string): void;
  startTimeline(name: string, options?: Partial<Omit<TimelineState, 'name'>>): void;
  stopTimeline(): void;
  readonly timeline: TimelineState | null;

  /** Emits the events that it gets, but not those that come in every step. It completes when the instance ends. */
  readonly events$: Observable<AnyEvent>;

  /** It outlives its room. */
  persistent: boolean;
  runsWhilePaused: boolean;
  /** Gives it `destroy` and `cleanUp`, at once. */
  destroy(): void;
  /** Until `activate`, it gets no events, no query finds it, and its timers stand still. */
  deactivate(): void;
  activate(): void;
  /** Runs the parent's handler, action, guard or delay that the running one overrides, and returns its result. */
  inherited(): Untyped;
}
