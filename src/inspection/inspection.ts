import type { Observable } from 'rxjs';
import type { StateNode, Transition } from '../actors/xstate/internals.js';
import type { Game } from '../api/game.js';
import type { AnyEvent, Fields } from '../api/game-types.js';
import type { AnyInstance } from '../api/instance.js';
import type { Coverage } from '../dom/coverage.js';
import type { Recording } from '../drivers/recording.js';
import type { Match } from '../net/types.js';

/** Reads and hears a game without changing how it plays. A game has one at a time. */
export interface GameInspection {
  readonly game: Game;
  /** The parts of a step, in order: the stages with the systems between them, and then the draw phases. */
  readonly phases: { readonly update: readonly string[]; readonly draw: readonly string[] };

  /** By id: also those that are deactivated, faulted or in another room. */
  readonly instances: ReadonlyMap<number, AnyInstance>;
  /** How many instances take part in the game. */
  readonly activeCount: number;
  chartOf(me: AnyInstance): ChartState;
  timersOf(me: AnyInstance): TimerState[];
  geometryOf(me: AnyInstance): Geometry;
  ownerOf(me: AnyInstance): AnyInstance | null;
  /** Whether it is kept in a persistent room other than the current one. */
  isInOtherRoom(me: AnyInstance): boolean;
  /** The instances at a point of the screen, the likeliest to be meant first. */
  instancesAt(screenX: number, screenY: number): AnyInstance[];
  /** The tags that any object handles, or that have a `tag$` subscriber. */
  tagNames(): string[];
  listenersOf(tag: string): TagListeners;
  /** The game's own plugins, in the order of their setup. Ask each time: a hot reload replaces them. */
  plugins(): PluginInspection[];
  /** What play has reached since the first call. A rewind or load takes nothing back. */
  coverage(): Coverage;

  /** The match that the game is in. */
  readonly match: Match | undefined;

  /** Every broadcast, just before it is delivered. */
  readonly broadcasts$: Observable<BroadcastNotice>;
  /** Every fault, starting with those that no step has thrown yet. Unlike `errors$`, it does not handle them. */
  readonly faults$: Observable<FaultNotice>;
  /** The events that the instance with this id gets, through loads that replace it or its actor. */
  eventsOf(id: number): Observable<EventNotice>;

  /** Wraps each `wholeStep`, and within it each of the `phases` and the `recording`. It must call `work` once. */
  timePhases(timer: ((name: string, work: () => void) => void) | null): void;
  /** Hears when an instance's code starts and ends. Calls nest. */
  timeHandlers(timer: { enter(me: AnyInstance): void; leave(): void } | null): void;

  /** The game's recording or replay, whoever started it. */
  readonly recording: Recording | undefined;
  /** Emits when recorded steps are discarded, or the recording has to stop. */
  readonly timeline$: Observable<TimelineChange>;
  /** Starts a recording if there is none. That one ends with the inspection, unless the game has asked for it. */
  record(): Recording;
  /** Loads an exported recording, and makes its steps the game's future. */
  open(text: string): void;
}

/** Controls the frame loop of a view, and tells where its cameras draw. A view has one at a time. */
export interface ViewInspection {
  /** Whether a frame loop steps the game. */
  readonly runs: boolean;
  /** Emits after each frame. `lag` is how far it is behind the latest step, from 0 to 1. */
  readonly frames$: Observable<{ readonly lag: number; readonly milliseconds: number }>;
  /** Game time to real time. 0 holds the frame loop. */
  setSpeed(speed: number): void;
  /** Polls the devices, and takes one step. */
  step(): void;
  /** Shows the latest step, without polling the devices. */
  show(): void;
  /** While `when` is true, the game hears of the pointer only if a button is pressed on it. */
  ignoreHover(when: () => boolean): void;
  /** For each camera, in the canvas's pixels. */
  cameras(lag: number): { readonly roomToCanvas: DOMMatrix; readonly viewport: DOMRect }[];
}

/** One of a game's plugins. Each kind of state is undefined if it declares none, and is only for reading. */
export interface PluginInspection {
  readonly name: string;
  /** The names of its systems. */
  readonly systems: readonly string[];
  readonly state: Fields | undefined;
  readonly local: Fields | undefined;
  /** The current room's. Where the plugin has made none yet, it is a copy of the defaults. */
  roomState(): Fields | undefined;
  /** Likewise for an instance. */
  stateOf(me: AnyInstance): Fields | undefined;
  /** What the `values` of its page returns. It throws if that does, or if that calls what would change the world. */
  values(): Fields | undefined;
  /** The `actions` of its page, by label. */
  readonly actions: Readonly<Record<string, () => unknown>>;
}

/** An instance's statechart, as it is now. */
export interface ChartState {
  /** By id: where each of its sequences stands, in words. */
  readonly sequences: Readonly<Record<string, string>>;
  /** By name: each behaviour's `state`, if it has a machine, its `vars` and its `options`. */
  readonly behaviours: Readonly<Record<string, object>>;
  /** The root of its machine, if its object has one. */
  readonly root: StateNode | undefined;
  /** Instances of one object that are in the same states share this array. */
  readonly active: readonly StateNode[];
  readonly context: unknown;
  /** By id, each child actor's state or else its status. */
  readonly children: Readonly<Record<string, unknown>>;
}

/** One of an instance's running timers or tweens. */
export interface TimerState {
  readonly kind: 'alarm' | 'sendLater' | 'callLater' | 'delay' | 'tween' | 'timeSource';
  /** Its own name, or the type of the event that it will send. */
  readonly name: string;
  readonly stepsLeft: number;
  /** From 1 down to 0, if the timer knows how long it was set for. */
  readonly partLeft?: number;
}

/** A box, a circle or a polygon, in the room's pixels. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly round: boolean;
  /** The corners of a polygon, from the box's top left corner. */
  readonly points: readonly (readonly [x: number, y: number])[] | null;
}

/** Where an instance is, for drawing over it. */
export interface Geometry {
  readonly mask: Bounds | null;
  /** Its sprite, or else its mask, or else a small circle. */
  readonly outline: Bounds;
  /** The y that it is sorted by, if it is drawn and sorted. */
  readonly sortY: number | undefined;
  /** The offset at which a frame with a `lag` of 1 draws it. */
  readonly lagX: number;
  readonly lagY: number;
}

/** Who would hear a tag. `instances` are those that handle it now. */
export interface TagListeners {
  readonly instances: readonly AnyInstance[];
  /** Whether `tag$` has a subscriber. */
  readonly subscribed: boolean;
  /** The names of the objects that handle the tag in any state. */
  readonly objects: readonly string[];
}

/** When something happened. */
export interface Notice {
  /** The step's number, plus 0.5 for what happens between that step and the next. */
  readonly time: number;
  /** Whether a recording is playing a time again that this inspection has already heard. */
  readonly repeated: boolean;
}

/** A broadcast. `heard` tells whether any instance or subscriber gets it. */
export interface BroadcastNotice extends Notice {
  readonly tag: string;
  readonly source: AnyInstance | undefined;
  readonly heard: boolean;
}

/** A fault, as `errors$` would emit it. */
export interface FaultNotice extends Notice {
  readonly error: unknown;
}

/** An event that an instance got. */
export interface EventNotice {
  /** Its type is `always` for an eventless transition. */
  readonly event: AnyEvent;
  /** The transitions with a target that it caused. */
  readonly taken: readonly Transition[];
}

/** All that happened after that time is undone. A `restart` follows a load, an edit, or the `error` of a failed replay. */
export interface TimelineChange {
  readonly type: 'discarded';
  readonly after: number;
  readonly by: 'takeOver' | 'restart' | 'open';
  readonly error?: Error;
}
