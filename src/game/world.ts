import type { CompiledObject } from '../actors/compiled-object.js';
import { warnOfInterrupted } from '../actors/saved-scopes.js';
import type { Game, GameOptions } from '../api/game.js';
import type { SpawnOptions } from '../api/room.js';
import { SeededRandom } from '../base/random.js';
import type { Saves } from '../core/saves.js';
import { Features } from './features.js';
import type { GameInstance } from './instance/instance.js';
import { spawn } from './instance/spawn.js';
import { checkObjects, screenSize } from './options.js';
import { savesOf } from './saving/saves.js';
import { wholeSnapshot } from './snapshots/public.js';
import { restoreInto } from './snapshots/restore.js';

/** One game, assembled. `Game` is its public face. */
export class World extends Features<GameInstance> {
  readonly saves: Saves = savesOf(this, () => this.create(this));
  /** What shows it, in a form that only the host knows. */
  readonly views = new Set<object>();

  constructor(
    game: Game,
    options: GameOptions /** Makes an empty game of the same definitions. */,
    private readonly create: (original: World) => World,
    original?: World,
  ) {
    super(game, options, ...screenSize(options), original?.compiled);
  }

  /** Apart from the constructor, because plugins reach it through the game. */
  setUp(): void {
    this.addFeatures();
    if (!this.compiled.has('checked')) checkObjects(this);
    this.compiled.set('checked', true);
    this.plugins.install();
  }

  ensureStarted(room?: string): void {
    this.checkUsable();
    if (this.rooms.started) return;
    this.clock.forbidInDraw('Starting the game');
    this.runtime.dispatcher.relay('start', () => this.rooms.start(room));
  }

  spawn(kind: CompiledObject, options: SpawnOptions, placedAs?: string): GameInstance {
    return spawn(this, kind, options, placedAs);
  }

  fork(seed: number | undefined): World {
    const dice = seed === undefined ? undefined : new SeededRandom(seed, () => {}).capture();
    const snapshot = wholeSnapshot(this, 'fork');
    const fork = this.create(this);
    for (const input of fork.inputs) input.bindings = this.inputs[input.player].bindings;
    restoreInto(fork, snapshot);
    if (dice) fork.random.restore(dice);
    warnOfInterrupted(this.runtime, snapshot.code);
    return fork;
  }

  dispose(): void {
    if (this.disposed) return;
    const { hooks, runtime, loaded, stepper } = this;
    hooks.emit('ending', 'begins');
    this.emptying = true;
    runtime.inputGate.inside(() => this.rooms.cleanUp(() => true));
    this.reset(false);
    this.plugins.dispose();
    this.disposed = true;
    hooks.emit('dispose');
    this.clock.dispose();
    runtime.tags.dispose();
    for (const channel of [loaded, stepper.settled, runtime.faults.errors]) channel.complete();
  }
}
