import * as v from 'valibot';
import type { Kind } from '../../actors/kind.js';
import { restoreTimers, SavedTimers } from '../../actors/saved-timers.js';
import { Status } from '../../actors/status.js';
import { subscribeStreams } from '../../actors/streams.js';
import { type OwnTimer, Timers } from '../../actors/timers.js';
import { Chart } from '../../actors/xstate/chart.js';
import { type Actor, type ChildPath, childAt } from '../../actors/xstate/internals.js';
import { ChartLoader } from '../../actors/xstate/saved-chart.js';
import { captureOutline, planNewDelays, SavedOutline } from '../../actors/xstate/saved-delays.js';
import { getOrMake } from '../../base/collections.js';
import { firstDifference } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import { checked } from '../../save/schema.js';
import type { GameInstance } from '../instance/instance.js';
import { checkedInstance, type SavedInstance } from '../instance/saved-fields.js';
import { buildInstance } from '../instance/saved-instance.js';
import type { RoomsLoader } from '../rooms/saved-rooms.js';
import type { World } from '../world.js';
import { addNewDefaults } from './saved-basics.js';

/** What each object in the save looked like, so that a load can tell what is new since. */
export const SavedObjects = v.array(
  v.object({
    name: v.string(),
    vars: v.array(v.string()),
    outline: SavedOutline,
    description: v.optional(v.unknown()),
  }),
);
export type SavedObjects = v.InferOutput<typeof SavedObjects>;

export function captureObjects({ runtime }: World): SavedObjects {
  const byKind = new Map<Kind, { id: number; vars: object }[]>();
  for (const me of runtime.population.byId.values()) getOrMake(byKind, me.kind, () => []).push(me);
  return [...byKind].map(([kind, instances]) => {
    // The package's own objects have no parent.
    const [eldest] = kind.lineage;
    const description = eldest.describeSaved(instances);
    return {
      name: kind.name,
      vars: Object.keys(kind.vars),
      outline: kind.hasMachine ? captureOutline(kind.program) : [],
      ...(description !== undefined && { description }),
    };
  });
}

interface Staged {
  readonly saved: SavedInstance;
  /** The handle: the running instance of that id, if there is one. */
  readonly me: GameInstance;
  /** What the handle will become. */
  readonly built: GameInstance;
  readonly loader: ChartLoader | undefined;
  chart: Chart | undefined;
  timers: OwnTimer[];
  startNewDelays?: (chart: Chart) => void;
}

/** Builds the saved instances beside the running ones, and only then swaps them. */
export class InstancesLoader {
  private readonly staged = new Map<number, Staged>();
  private readonly alive: Staged[];

  constructor(
    private readonly world: World,
    private readonly rooms: RoomsLoader,
    records: readonly unknown[],
    private readonly nextId: number,
  ) {
    this.alive = records.map((record, index) => this.stage(checkedInstance(record, `instances.${index}`), true));
    this.alive.sort((a, b) => a.me.id - b.me.id);
  }

  /** One that `migrate` has removed is found as undefined. */
  find(id: unknown): GameInstance | undefined {
    return this.staged.get(id as number)?.me;
  }

  /** An instance that was destroyed before the save, but is still referred to. */
  gone(record: unknown): GameInstance {
    const saved = checkedInstance(record, 'a destroyed instance');
    return (this.staged.get(saved.id) ?? this.stage(saved, false)).me;
  }

  actor(me: GameInstance, path: ChildPath): Actor | undefined {
    const staged = this.staged.get(me.id) as Staged;
    staged.chart ??= new Chart(me);
    return childAt(staged.chart.root, path);
  }

  /** The rest of the checks, once references are handles. */
  prepare(objects: SavedObjects): void {
    const changed = new Map<Kind, boolean>();
    const hasChanged = (kind: Kind, { outline }: SavedObjects[number]): boolean =>
      getOrMake(changed, kind, () => firstDifference(outline, captureOutline(kind.program)) !== undefined);
    for (const { loader } of this.staged.values()) loader?.fill();
    for (const staged of this.alive) {
      const { me, saved, loader } = staged;
      const then = objects.find(({ name }) => name === me.kind.name);
      addNewDefaults(saved.vars, me.kind.vars, then?.vars ?? []);
      for (const definition of me.kind.lineage) definition.checkSaved(saved.vars, me.id, then?.description);
      if (me.kind.hasMachine) me.kind.program.checkComplete();
      if (saved.faulted) continue;
      staged.timers = restoreTimers(
        me,
        loader?.chart,
        then?.outline ?? [],
        checked(SavedTimers, saved.timers ?? [], `the timers of instance ${me.id}`),
      );
      if (loader && then && hasChanged(me.kind, then))
        staged.startNewDelays = planNewDelays(loader.chart, then.outline);
    }
  }

  /** Stops the running instances, with no event: they are not ending, they never were. */
  stopRunning(): void {
    const { population, life } = this.world.runtime;
    for (const me of population.byId.values()) me.status |= Status.gone;
    for (const me of population.byId.values()) {
      me.status |= Status.gone;
      life.halt(me);
      this.world.timelines.players.delete(me);
      me.body = null;
    }
  }

  swap(): void {
    const { runtime, bodies, timelines } = this.world;
    const dropped = [...runtime.population.byId.values()].filter(
      (me) => this.find(me.id) !== me || !this.staged.get(me.id)?.built.exists,
    );
    for (const { me, built, chart } of this.staged.values()) {
      if (me !== built) Object.assign(me, built, { observers: me.observers });
      me.chart = chart ?? null;
    }
    for (const me of dropped) this.world.shelf.put(me);
    bodies.forget();
    runtime.population.reset(this.alive.map(({ me }) => me));
    runtime.population.nextId = this.nextId;
    for (const { me, saved, timers } of this.alive) {
      const owner = this.find(saved.owner);
      if (owner?.exists && owner !== me) runtime.life.adopt(owner, me);
      if (me.timeline) timelines.players.add(me);
      if (timers.length > 0) me.timers = new Timers(me);
      for (const timer of timers) me.timers?.add(timer);
    }
    for (const { me, loader } of this.staged.values()) {
      if (loader) me.table = loader.chart.table();
      if (me.exists && !me.faulted) runtime.life.setTable(me, me.table);
      else me.chart?.stop();
    }
  }

  /** Starts what is code and could not be saved. Events wait until every actor is running. */
  resume(): void {
    const { dispatcher, life } = this.world.runtime;
    const running = this.alive.filter(({ me }) => !me.faulted);
    for (const { me } of running) me.busy = true;
    for (const { me, chart, loader, startNewDelays } of running) {
      if (!chart || (me.kind.hasMachine && !loader)) continue;
      dispatcher.run(me, 'load', () => {
        chart.start(loader && chart.snapshot);
        startNewDelays?.(chart);
      });
    }
    for (const { me } of running) me.busy = false;
    for (const { me, loader } of running) {
      if (me.kind.hasMachine && !loader) life.startMachine(me, false);
      if (me.inbox) dispatcher.run(me, 'load', () => dispatcher.drain(me));
      subscribeStreams(me);
      me.observers?.states.next(me.state);
    }
  }

  private stage(saved: SavedInstance, exists: boolean): Staged {
    const { world, rooms } = this;
    if (this.staged.has(saved.id) || saved.id >= this.nextId)
      throw new TickstageError(`the instance id ${saved.id} is not its own.`);
    const built = buildInstance(
      world,
      saved,
      saved.waitsIn === undefined ? rooms.current : rooms.waitingRoom(saved.waitsIn),
    );
    if (!exists) built.status |= Status.gone;
    const running = world.runtime.population.byId.get(saved.id);
    const me = running?.kind === built.kind ? running : (world.shelf.peek(built) ?? built);
    const loader = saved.chart && me.kind.hasMachine ? new ChartLoader(me, saved.chart) : undefined;
    const staged = { saved, me, built, loader, chart: loader?.chart, timers: [] };
    this.staged.set(saved.id, staged);
    return staged;
  }
}
