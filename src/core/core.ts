import type * as v from 'valibot';
import type { CompiledObject } from '../actors/compiled-object.js';
import { CompiledObjects } from '../actors/compiled-objects.js';
import type { Roster } from '../actors/roster.js';
import { Runtime } from '../actors/runtime.js';
import type { Game, GameOptions } from '../api/game.js';
import type { Fields, Untyped } from '../api/game-types.js';
import type { ObjectDefinition } from '../api/object.js';
import type { SpawnOptions } from '../api/room.js';
import { Channel } from '../base/channel.js';
import { whole } from '../base/checks.js';
import { getOrMake } from '../base/collections.js';
import { cloneData, replaceFields } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { SeededRandom } from '../base/random.js';
import { Clock } from '../clock/clock.js';
import type { DrawPhase } from '../clock/phases.js';
import { Time } from '../clock/time.js';
import { DrawList } from '../draw/draw-list.js';
import type { Gfx } from '../draw/gfx.js';
import type { Assets } from './assets.js';
import { gatherAssets } from './assets.js';
import { HandleCache } from './handle-cache.js';
import { Hooks } from './hooks.js';
import { PluginSpec } from './plugin.js';
import type { PluginData, PluginSaver } from './plugin-state.js';
import { Rows } from './rows.js';
import type { SavedPart, Saves } from './saves.js';
import { Stepper } from './stepper.js';
import { Transform } from './transform.js';

/** Code of a plugin that draws: once, or with `each` for the instances of an object. */
export interface Draw {
  readonly phase: DrawPhase;
  readonly depth: number;
  readonly each: ObjectDefinition | 'all' | undefined;
  readonly paint: (gfx: Gfx, me?: Untyped) => void;
}

/** How one kind of outside input comes back from a journal. */
export interface Feed<Schema extends v.GenericSchema = v.GenericSchema> {
  readonly schema: Schema;
  feed(event: v.InferOutput<Schema>): void;
}

const cores = new WeakMap<object, Core>();

export function coreOf(game: Game): Core {
  const core = cores.get(game);
  if (core) return core;
  throw new TickstageError('Expected a game: the result of createGame.');
}

/** What every feature, plugin and driver builds on: the clock, the instances, and the places that they plug into. */
export abstract class Core<E extends Transform = Transform> {
  readonly clock: Clock;
  readonly runtime: Runtime<E>;
  readonly rows: Rows<E>;
  readonly time: Time;
  readonly handles: HandleCache<E>;
  readonly random: SeededRandom;
  readonly drawList: DrawList;
  readonly assets: Assets;
  readonly stepper: Stepper;
  readonly loaded: Channel<void>;
  /** One object for the game's whole life, so that it can be held on to. */
  readonly globals: Fields;
  readonly hooks = new Hooks();
  /** By their key in a save. Their order is part of the hash. */
  readonly parts = new Map<string, SavedPart>();
  /** By the `kind` of outside input. */
  readonly feeds = new Map<string, Feed>();
  readonly draws = new Set<Draw>();
  /** The draw list does not show the world as it is. */
  drawListStale = true;
  /** While an end or restart cleans up the instances. */
  emptying = false;
  disposed = false;
  /** The match that it is in, which a host ticks in place of taking steps. */
  match: { readonly isSpectator: boolean; tick(options: { draw: boolean }): void } | undefined = undefined;
  private readonly rosters = new WeakMap<object, Map<object, Roster<E>>>();

  constructor(
    readonly game: Game,
    readonly options: GameOptions,
    readonly width: number,
    readonly height: number,
    /** What has been worked out from the options, by name. A fork shares it, and a hot reload replaces it. */
    public compiled = new Map<string, unknown>(),
  ) {
    const { seed = 0, stepsPerSecond = 60 } = options;
    cores.set(game, this as Core<Untyped>);
    this.clock = new Clock(stepsPerSecond);
    this.runtime = new Runtime(
      this.clock,
      this.once('objects', () => compileObjects(options, stepsPerSecond)),
    );
    this.runtime.life.onEnd = (me) => this.hooks.emit('cleanUp', me);
    this.rows = new Rows(this.runtime.population.everyone);
    this.time = new Time(this.clock);
    this.handles = new HandleCache(this.time);
    let isDryRun = false;
    this.random = new SeededRandom(seed, () => isDryRun || this.clock.forbidInDraw('game.random'));
    // A dry run may roll the dice, which are then put back.
    const { dryRun } = this.clock;
    this.clock.dryRun = (work) => {
      const dice = this.random.capture();
      isDryRun = true;
      try {
        return dryRun(work);
      } finally {
        isDryRun = false;
        this.random.restore(dice);
      }
    };
    this.drawList = new DrawList(width, height);
    this.assets = this.once('assets', () => gatherAssets(options, this.drawList.frames, stepsPerSecond));
    const frames = this.once('frames', () => [...this.drawList.frames]);
    for (const frame of frames.slice(this.drawList.frames.length)) this.drawList.frames.push(frame);
    this.stepper = new Stepper(this);
    this.loaded = new Channel(this.clock.code);
    this.globals = cloneData(options.globals ?? {});
  }

  abstract readonly saves: Saves;
  abstract readonly plugins: { readonly own: ReadonlyMap<string, PluginData>; readonly saver: PluginSaver };
  abstract ensureStarted(): void;
  abstract spawn(kind: CompiledObject, options: SpawnOptions, placedAs?: string): E;

  /** Whether the running code is the page's, in a match. No step that is played again would repeat what it does. */
  get isPageInMatch(): boolean {
    return this.match !== undefined && this.clock.code.current === 'page';
  }

  get replaying(): boolean {
    return this.runtime.inputGate.journal?.feeding ?? false;
  }

  get version(): number {
    return this.options.version ?? 1;
  }

  get playerCount(): number {
    const { players = 1 } = this.options;
    return typeof players === 'number' ? players : players.length;
  }

  /** Undefined stands for nobody. */
  checkPlayer(player: number | undefined): number | undefined {
    if (player === undefined || whole(player, 'A player') < this.playerCount) return player;
    throw new TickstageError(
      `There is no player ${player}: they count from 0, and createGame's "players" is ${this.playerCount}.`,
    );
  }

  /** The instances of the objects that pass a test. Call it with the same function each time, for that is the key. */
  roster(takes: (kind: CompiledObject) => boolean): Roster<E> {
    const { kinds, population } = this.runtime;
    // By the objects too, which a hot reload replaces.
    const known = getOrMake(this.rosters, kinds, () => new Map());
    return known.get(takes) ?? getOrMake(known, takes, () => population.roster(takes));
  }

  /** Whether a value is an instance of one of this game's present objects. */
  owns(value: unknown): value is E {
    return (
      value instanceof Transform &&
      value.runtime === this.runtime &&
      this.runtime.kinds.all[value.kind.index] === value.kind
    );
  }

  once<T>(name: string, make: () => T): T {
    return getOrMake(this.compiled, name, make) as T;
  }

  keep<Schema extends v.GenericSchema>(key: string, part: SavedPart<Schema>): void {
    this.parts.set(key, part);
  }

  accept<Schema extends v.GenericSchema>(kind: string, feed: Feed<Schema>): void {
    this.feeds.set(kind, feed);
  }

  checkUsable(): void {
    if (this.disposed) throw new TickstageError('This game was disposed. Create another.');
  }

  /** Clears what outlives rooms, when the game ends or, with `restarts`, starts over. */
  reset(restarts: boolean): void {
    this.time.clear();
    this.clock.pauses = [];
    this.clock.frozenSteps = 0;
    if (restarts) replaceFields(this.globals, cloneData(this.options.globals ?? {}));
    this.hooks.emit('reset', restarts);
    if (restarts) this.hooks.emit('restore');
  }
}

function compileObjects({ objects, input = {}, plugins }: GameOptions, stepsPerSecond: number): CompiledObjects {
  const emitters = (Array.isArray(plugins) ? plugins : []).filter(
    (plugin) => plugin instanceof PluginSpec && plugin.definition.events,
  );
  const events = new Map(emitters.map(({ name, definition }) => [name, Object.keys(definition.events)]));
  return new CompiledObjects(objects, Object.keys(input), stepsPerSecond, events);
}
