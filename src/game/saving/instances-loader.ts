import type { CompiledObject } from '../../actors/compiled-object.js';
import { restoreTimers, SavedTimers } from '../../actors/saved-timers.js';
import { Status } from '../../actors/status.js';
import { subscribeStreams } from '../../actors/streams.js';
import { type OwnTimer, Timers } from '../../actors/timers.js';
import type { ChartLoading } from '../../actors/xstate/chart-loader.js';
import { ChartLoader } from '../../actors/xstate/chart-loader.js';
import { InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor, ChildPath } from '../../actors/xstate/internals.js';
import { getOrMake } from '../../base/collections.js';
import { firstDifference } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { RoomsLoader } from '../../features/rooms/index.js';
import type { Keys } from '../../state/defaults.js';
import { addNewDefaults, keysOf } from '../../state/defaults.js';
import { checked } from '../../state/schema.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { checkedInstance, type InstanceRecord } from '../instance/saved-fields.js';
import { buildInstance } from '../instance/saved-instance.js';
import type { Fitting } from './fitting.js';

interface Staged {
  readonly saved: InstanceRecord;
  /** The handle: the running instance of that id, if there is one. */
  readonly me: GameInstance;
  /** What the handle will become. */
  readonly built: GameInstance;
  readonly loader: ChartLoader | undefined;
  chart: InstanceActor | undefined;
  timers: OwnTimer[];
}

/** Builds the saved instances beside the running ones, and only then swaps them. */
export class InstancesLoader {
  private readonly staged = new Map<number, Staged>();
  private readonly alive: Staged[];
  private readonly unchanged: ChartLoading['unchanged'] = new Map();

  constructor(
    private readonly world: Features<GameInstance>,
    private readonly rooms: RoomsLoader,
    private readonly fitting: Fitting,
  ) {
    const all = fitting.data.instances.map((record, index) =>
      this.stage(checkedInstance(record, `instances.${index}`)),
    );
    this.alive = all.filter(({ saved }) => !saved.destroyed).sort((a, b) => a.me.id - b.me.id);
  }

  /** One whose object is gone is found as undefined. */
  find(id: unknown): GameInstance | undefined {
    return this.staged.get(id as number)?.me;
  }

  actor(me: GameInstance, path: ChildPath): Actor | undefined {
    const staged = this.staged.get(me.id) as Staged;
    if (staged.loader) return staged.loader.actorAt(path);
    if (path.length > 0) return undefined;
    staged.chart ??= new InstanceActor(me);
    return staged.chart.root;
  }

  /** The rest of the checks, once references are handles. */
  prepare(): void {
    const { globals } = this.world;
    const isPatched = new Map<object | undefined, Map<CompiledObject, boolean>>();
    for (const staged of this.staged.values()) {
      const { me, saved, loader } = staged;
      const { kind } = me;
      const then = this.fitting.describe(saved);
      const known = getOrMake(isPatched, then, () => new Map());
      if (getOrMake(known, kind, () => firstDifference(then?.vars, keysOf(kind.vars)) !== undefined)) {
        addNewDefaults(saved.vars, kind.vars, (then?.vars ?? {}) as Keys, globals);
      }
      loader?.fill({ vars: saved.vars, globals });
      if (saved.destroyed) continue;
      kind.definition.checkSaved?.(saved.vars, me.id, then?.description);
      if (kind.hasMachine) kind.boundMachine.checkComplete();
      if (saved.faulted || !saved.timers) continue;
      staged.timers = restoreTimers(me, loader, checked(SavedTimers, saved.timers, `the timers of instance ${me.id}`));
    }
  }

  /** Stops the running instances, without sending `destroy` or `cleanUp`. */
  stopRunning(): void {
    const { population, life } = this.world.runtime;
    for (const me of population.byId.values()) me.status |= Status.gone;
    for (const me of population.byId.values()) {
      me.status |= Status.gone;
      life.halt(me);
      me.body = null;
    }
  }

  swap(): void {
    const { runtime, hooks } = this.world;
    const dropped = [...runtime.population.byId.values()].filter(
      (me) => this.find(me.id) !== me || !this.staged.get(me.id)?.built.exists,
    );
    for (const { me, built, chart } of this.staged.values()) {
      if (me !== built) Object.assign(me, built, { observers: me.observers });
      me.chart = chart ?? null;
    }
    for (const me of dropped) this.world.handles.put(me);
    runtime.population.reset(this.alive.map(({ me }) => me));
    runtime.population.nextId = this.fitting.data.nextId;
    for (const { me, saved, timers } of this.alive) {
      const owner = this.find(saved.owner);
      if (owner?.exists && owner !== me) runtime.life.adopt(owner, me);
      if (timers.length > 0) me.timers = new Timers(me);
      for (const timer of timers) me.timers?.add(timer);
    }
    for (const { me, loader } of this.staged.values()) {
      if (loader) me.table = loader.chart.table();
      if (me.exists && !me.faulted) runtime.life.setTable(me, me.table);
      else me.chart?.stop();
    }
    hooks.emit('swap', true);
  }

  /** Starts what is code and could not be saved. Events wait until `catchUp`. */
  resume(): void {
    const { dispatcher } = this.world.runtime;
    const running = this.alive.filter(({ me }) => !me.faulted);
    for (const { me } of running) me.busy = true;
    for (const { me, chart, loader } of running) {
      if (loader) dispatcher.run(me, 'load', () => loader.start());
      else if (chart && !me.kind.hasMachine) chart.start();
    }
    for (const { me, loader } of running) if (!this.startsAnew(me, loader)) subscribeStreams(me);
  }

  /** Runs what a patch, or a fault, has left to be done. */
  catchUp(): void {
    const { dispatcher, life } = this.world.runtime;
    for (const { me } of this.alive) me.busy = false;
    for (const { me, loader } of this.alive) {
      if (!me.exists || me.faulted) continue;
      if (this.startsAnew(me, loader)) life.start(me, this.fitting.revivals.get(me.id)?.event === 'create');
      else if (loader) dispatcher.run(me, 'load', () => loader.catchUp());
      if (me.inbox) dispatcher.run(me, 'load', () => dispatcher.drain(me));
      me.observers?.states.next(me.state);
    }
  }

  private startsAnew(me: GameInstance, loader: ChartLoader | undefined): boolean {
    return me.kind.hasMachine ? !loader : this.fitting.revivals.get(me.id)?.event === 'create';
  }

  private stage(saved: InstanceRecord): Staged {
    if (this.staged.has(saved.id) || saved.id >= this.fitting.data.nextId)
      throw new TickstageError(`the instance id ${saved.id} is not its own.`);
    try {
      return this.build(saved);
    } catch (error) {
      if (!saved.destroyed) throw error;
      // It never runs again, so it can do without whatever a patch has removed.
      return this.build({ ...saved, chart: null, sprite: undefined, journey: undefined, timeline: undefined });
    }
  }

  private build(saved: InstanceRecord): Staged {
    const { world, rooms, fitting, unchanged } = this;
    const built = buildInstance(
      world,
      saved,
      saved.waitsIn === undefined ? rooms.current : rooms.waitingRoom(saved.waitsIn),
    );
    const running = world.runtime.population.byId.get(saved.id);
    const me = running?.kind === built.kind ? running : (world.handles.peek(built) ?? built);
    const patches = fitting.patches && !saved.destroyed;
    const loading = {
      outline: fitting.describe(saved)?.outline,
      revival: fitting.revivals.get(me.id),
      patches,
      unchanged,
    };
    const loader = saved.chart && me.kind.hasMachine ? new ChartLoader(me, saved.chart, loading) : undefined;
    const staged = { saved, me, built, loader, chart: loader?.chart, timers: [] };
    this.staged.set(saved.id, staged);
    return staged;
  }
}
