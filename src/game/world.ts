import { Kinds } from '../actors/kinds.js';
import { Runtime } from '../actors/runtime.js';
import type { Game, GameOptions } from '../api/game.js';
import type { Fields } from '../api/game-types.js';
import { Channel } from '../base/channel.js';
import { cloneData } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { SeededRandom } from '../base/random.js';
import { Clock } from '../clock/clock.js';
import { Time } from '../clock/time.js';
import { DrawList } from '../draw/draw-list.js';
import { type Assets, gatherAssets } from './assets.js';
import { AudioState } from './audio.js';
import { Bodies } from './collisions/bodies.js';
import { Pairs } from './collisions/pairs.js';
import { Queries } from './collisions/queries.js';
import { InputState } from './input/input.js';
import { InputEvents } from './input/input-events.js';
import type { GameInstance } from './instance/instance.js';
import { Rows } from './instance/rows.js';
import { Timelines } from './instance/timelines.js';
import { checkObjects, screenSize } from './options.js';
import { Cameras } from './picture/cameras.js';
import { Picture } from './picture/picture.js';
import { Rooms } from './rooms/rooms.js';
import { Shelf } from './saving/shelf.js';
import { Stepper } from './stepper.js';

/**
 * The parts of one game, assembled. `Game` is its public face. A part that keeps something that it has worked out
 * from the definitions must also be renewed in `hot/redefine.ts`.
 */
export class World {
  readonly width: number;
  readonly height: number;
  readonly clock: Clock;
  readonly runtime: Runtime<GameInstance>;
  readonly rows: Rows;
  readonly time: Time;
  readonly shelf: Shelf;
  readonly random: SeededRandom;
  readonly assets: Assets;
  readonly picture: Picture;
  readonly timelines: Timelines;
  readonly bodies: Bodies;
  readonly queries = new Queries(this);
  readonly pairs: Pairs;
  readonly rooms: Rooms;
  readonly cameras = new Cameras(this);
  readonly input: InputState;
  readonly inputEvents: InputEvents;
  readonly audio: AudioState;
  readonly stepper: Stepper;
  readonly loaded: Channel<void>;
  /** What shows it, in a form that only the host knows. */
  readonly views = new Set<object>();
  /** One object for the game's whole life, so that it can be held on to. */
  readonly globals: Fields;
  disposed = false;

  constructor(
    readonly game: Game,
    readonly options: GameOptions,
  ) {
    const { objects, rooms, input = {}, seed = 0, stepsPerSecond = 60 } = options;
    [this.width, this.height] = screenSize(options);
    const list = new DrawList(this.width, this.height);
    this.clock = new Clock(stepsPerSecond);
    this.runtime = new Runtime(this.clock, new Kinds(objects, Object.keys(input), stepsPerSecond));
    this.rows = new Rows(this.runtime.population.everyone);
    this.time = new Time(this.clock);
    this.loaded = new Channel(this.clock.code);
    this.audio = new AudioState(this);
    this.shelf = new Shelf(this.time);
    this.random = new SeededRandom(seed, () => this.clock.forbidInDraw('game.random'));
    this.globals = cloneData(options.globals ?? {});
    this.assets = gatherAssets(options, list.frames, stepsPerSecond);
    this.picture = new Picture(this, list);
    this.timelines = new Timelines(options.timelines ?? []);
    this.bodies = new Bodies(this.runtime.population);
    this.pairs = new Pairs(this);
    this.rooms = new Rooms(this, rooms?.length ? rooms : [{ name: 'room' }]);
    this.input = new InputState(this, input);
    this.inputEvents = new InputEvents(this);
    this.stepper = new Stepper(this);
    this.cameras.reset();
    checkObjects(this);
  }

  get replaying(): boolean {
    return this.runtime.door.keeper?.feeding ?? false;
  }

  get version(): number {
    return this.options.version ?? 1;
  }

  checkUsable(): void {
    if (this.disposed) throw new TickstageError('This game was disposed. Create another.');
  }

  ensureStarted(room?: string): void {
    this.checkUsable();
    if (!this.rooms.started) this.runtime.dispatcher.relay('start', () => this.rooms.start(room));
  }

  replaceGlobals(globals: Fields): void {
    for (const key of Object.keys(this.globals)) delete this.globals[key];
    Object.assign(this.globals, globals);
  }

  /** Clears what outlives rooms, when the game ends or, with `restarts`, starts over. */
  reset(restarts: boolean): void {
    this.time.clear();
    this.audio.silence();
    this.pairs.contacts.clear();
    this.pairs.missed.clear();
    this.inputEvents.hovered.clear();
    this.inputEvents.covered.clear();
    this.clock.paused = false;
    this.clock.frozenSteps = 0;
    if (restarts) this.replaceGlobals(cloneData(this.options.globals ?? {}));
  }

  dispose(): void {
    if (this.disposed) return;
    this.rooms.ending.next('begins');
    this.rooms.emptying = true;
    this.runtime.door.inside(() => this.rooms.cleanUp(() => true));
    this.reset(false);
    this.disposed = true;
    this.clock.dispose();
    this.runtime.tags.dispose();
    const { audio, loaded, stepper, runtime } = this;
    for (const channel of [audio.played, audio.stopped, loaded, stepper.settled, runtime.faults.errors])
      channel.complete();
  }
}
