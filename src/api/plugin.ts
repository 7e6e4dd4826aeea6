import type { DrawPhase, UpdatePhase } from '../clock/phases.js';
import type { Gfx } from '../draw/gfx.js';
import type { Pass } from '../draw/shading.js';
import type { Game } from './game.js';
import type { Fields, Untyped } from './game-types.js';
import type { AnyInstance } from './instance.js';
import type { InstanceOf, ObjectDefinition } from './object.js';

/** A part of a step: an update phase, or one of the four that follow `endStep`. */
export type Stage = UpdatePhase | 'always' | 'rooms' | 'cameras' | 'release';

/** The name of a stage or a system. That of a plugin stands for all its systems. */
export type SystemAnchor = Stage | (string & Record<never, never>);

/** When a system runs. With none of `after`, `before` and `during`, that is after `step`. */
export interface SystemOptions {
  /** What others order themselves by: the plugin's name by default. */
  name?: string;
  after?: SystemAnchor | readonly SystemAnchor[];
  before?: SystemAnchor | readonly SystemAnchor[];
  /** Makes it part of a stage: it runs after the engine's own work there, and before `phase$` emits. */
  during?: Stage;
  /** Whether it also runs while the game is paused or frozen. */
  runsWhilePaused?: boolean;
}

/** Where a plugin's draws go. */
export interface PluginDrawOptions {
  /** `'draw'` by default, which is in the room. `'drawGui'` is on the screen. */
  phase?: DrawPhase;
  /** In `'draw'`: higher is farther back. By default it is in front of everything. */
  depth?: number;
}

/** What a plugin can hear of, and what its listener gets. */
export interface PluginHooks {
  /** Before the instance's own `create`. */
  create: [me: AnyInstance];
  /** After the instance's own `cleanUp`. */
  cleanUp: [me: AnyInstance];
  /** Before the instances' `roomStart`. */
  roomStart: [];
  /** After the instances' `roomEnd`. */
  roomEnd: [];
  /** All state has been replaced, by a load, rewind, restart or hot reload. Drop whatever was worked out from it. */
  restore: [];
  /** The game is disposed of, or a hot reload is about to run `setup` again. */
  dispose: [];
}

/** What a plugin adds to its page of the inspector, which shows its state anyway. */
export interface PluginPage {
  /** More values to show, by label. It is called several times a second, and must change nothing. */
  values?(): Fields;
  /** Buttons, by label. Call a command in them, so that a recording keeps what they do. */
  actions?: Readonly<Record<string, () => unknown>>;
}

type None = Record<never, never>;

/** What a plugin's `setup` gets. It describes the plugin, and cannot change the world yet. */
export interface PluginContext<
  State = None,
  Local = None,
  InstanceState = None,
  RoomState = None,
  Events = None,
  T = Untyped,
> {
  readonly game: Game<T>;
  /** This game's copy of the plugin's `state`. It stays one object, but a load replaces what it holds. */
  readonly state: State;
  /** Likewise for `local`. */
  readonly local: Local;
  /** An instance's copy of `instanceState`. Ask each time: a load replaces it. */
  stateOf(me: AnyInstance): InstanceState;
  /** The current room's copy of `roomState`. Ask each time. */
  roomState(): RoomState;
  /** Adds code that runs once in every step. */
  system(options: SystemOptions, run: () => void): void;
  /** Wraps code that changes the world. Called from outside a step it is journaled, and during a replay it is ignored. */
  command<Args extends unknown[], Result>(
    name: string,
    run: (...args: Args) => Result,
  ): (...args: Args) => Result | undefined;
  /** Gives `PLUGIN.NAME` to each instance that handles it, oldest first, or only to `to`: if that is undefined, to none. */
  emit<Name extends keyof Events & string>(name: Name, fields?: Partial<Events[Name]>, to?: AnyInstance): void;
  /** Adds code that draws once for each visible instance of an object. Its draws sort and glide with that instance. */
  draw<O extends ObjectDefinition = ObjectDefinition>(
    options: { phase?: DrawPhase; each: O | 'all' },
    paint: (gfx: Gfx, me: InstanceOf<O>) => void,
  ): void;
  /** Adds code that draws. Like a draw event, it must not change the world. */
  draw(options: PluginDrawOptions, paint: (gfx: Gfx) => void): void;
  /**
   * Adds post-processing. `choose` runs for each camera, with its index, whenever the room is drawn. It returns the
   * passes that its picture goes through, in order, and like a draw event it must not change the world.
   */
  pass(choose: (camera: number) => Pass | readonly Pass[] | undefined): void;
  on<Name extends keyof PluginHooks>(name: Name, listener: (...args: PluginHooks[Name]) => void): void;
  inspect(page: PluginPage): void;
}

/** A plugin's part of a save, as its `migrate` gets it. */
export interface SavedPlugin {
  state: Fields;
  local: Fields;
  /** Of each instance and room that has any. Change them in place. */
  readonly instanceStates: readonly Fields[];
  readonly roomStates: readonly Fields[];
}

/** What `definePlugin` takes. Each kind of state is plain data, given as its defaults. */
export interface PluginDefinition<
  Api = unknown,
  Name extends string = string,
  State = Untyped,
  Local = Untyped,
  InstanceState = Untyped,
  RoomState = Untyped,
  Events = Untyped,
  T = Untyped,
> {
  /** Unique in a game, and without a dot. Saves and events refer to it. */
  readonly name: Name;
  /** Plugins that the game must have too. They are set up first. */
  readonly requires?: readonly (Plugin | string)[];
  /** What the game's rules read: saved and hashed. */
  readonly state?: State;
  /** What only this player sees or hears: saved, but not hashed. */
  readonly local?: Local;
  /** What it keeps for each instance, which is saved, hashed and freed with that. */
  readonly instanceState?: InstanceState;
  /** What it keeps for each visit to a room or, for a persistent room, all of them. */
  readonly roomState?: RoomState;
  /** The events that it emits, each with the defaults of its fields. */
  readonly events?: Events;
  /** Raise it when saves need `migrate`. 1 by default. New fields need neither. */
  readonly version?: number;
  migrate?(saved: SavedPlugin, fromVersion: number): void;
  /** Runs once for each game, and again on a hot reload. What it returns is what `game.plugin` gives. */
  setup?(context: PluginContext<State, Local, InstanceState, RoomState, Events, T>): Api;
}

declare const shape: unique symbol;

/** What `definePlugin` returns. List it in `createGame({ plugins })`. */
export interface Plugin<Api = unknown, Name extends string = string, Events = unknown> {
  readonly name: Name;
  readonly version: number;
  /** Exists only for the compiler. */
  readonly [shape]?: { api: Api; events: Events };
}

/** A plugin's events as a union of `{ type }` objects, for the `events` of `withTypes`. */
export type PluginEvents<P extends Plugin> =
  P extends Plugin<unknown, infer Name, infer Events>
    ? { [Key in keyof Events & string]: { type: `${Name}.${Key}` } & Events[Key] }[keyof Events & string]
    : never;

/** The type of `definePlugin`. */
export type DefinePlugin<T = Untyped> = <
  Name extends string,
  Api = undefined,
  State extends object = None,
  Local extends object = None,
  InstanceState extends object = None,
  RoomState extends object = None,
  Events extends Record<string, object> = None,
>(
  definition: PluginDefinition<Api, Name, State, Local, InstanceState, RoomState, Events, T>,
) => Plugin<Api, Name, Events>;
