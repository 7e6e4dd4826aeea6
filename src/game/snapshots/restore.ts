import { resumeScopes } from '../../actors/saved-scopes.js';
import { Status } from '../../actors/status.js';
import { subscribeStreams } from '../../actors/streams.js';
import type { DataTimer } from '../../actors/timers.js';
import { Alarm, LaterEvent, Timers } from '../../actors/timers.js';
import type { ActorCopy } from '../../actors/xstate/actor-copy.js';
import { hasContext, isEffect, snapshotFrom } from '../../actors/xstate/actor-copy.js';
import { Delay, delayKey } from '../../actors/xstate/delay.js';
import { captureEnded, endedActor, isStandIn } from '../../actors/xstate/ended-actor.js';
import type { InstanceActor } from '../../actors/xstate/instance-actor.js';
import type { Actor } from '../../actors/xstate/internals.js';
import { Copier, cloneData, replaceFields } from '../../base/data.js';
import { markDestroyed, TimeLoader } from '../../clock/saved-time.js';
import { forEachRun, ROW_LENGTH } from '../../core/rows.js';
import { RoomsRestorer } from '../../features/rooms/index.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import type { InstanceCopy, TimerCopy } from './instance-copy.js';
import { matches, restoreFields } from './instance-copy.js';
import type { StateSnapshot } from './snapshot.js';
import { permanentObjects } from './snapshot.js';
import { Twins } from './twins.js';

/** Puts a snapshot into the game that it is of or, through twins of its handles, into a fork. */
export class Restorer {
  private readonly rooms: RoomsRestorer;
  private readonly twins: Twins | undefined;
  private readonly copier: Copier;
  private readonly actorFor: ((actor: Actor) => Actor) | undefined;
  /** Instances with something to start: a stopped actor, children or streams. */
  private readonly toStart: InstanceCopy[] = [];
  private readonly watched: GameInstance[] = [];
  private readonly owned: GameInstance[] = [];
  private rostersChange = false;

  constructor(
    private readonly world: Features<GameInstance>,
    private readonly snapshot: StateSnapshot,
  ) {
    const isFork = world !== snapshot.world;
    this.rooms = new RoomsRestorer(isFork);
    this.twins = isFork ? new Twins(world, snapshot.world, this.rooms) : undefined;
    this.actorFor = isFork ? (actor) => this.own(actor) : undefined;
    const ours = permanentObjects(world);
    const permanent = new Map(permanentObjects(snapshot.world).map((each, index) => [each, ours[index]]));
    const handle = (value: object): object =>
      isFork && isStandIn(value) ? endedActor(cloneData(captureEnded(value as Actor), permanent)) : this.own(value);
    this.copier = new Copier(permanent, handle, snapshot.sharesData);
  }

  /** Everything that is data. Streams and invoked actors wait for `start`. */
  putBack(): void {
    const { world, snapshot, copier } = this;
    const { runtime, clock, hooks } = world;
    runtime.promises.clear();
    clock.code.cancelWorld();
    this.stopWhatRuns();
    clock.timers.setTicks([...snapshot.ticks.values()], clock.code.pending);
    const { instances } = snapshot;
    for (const [actor, copy] of snapshot.children) this.restoreChild(this.own(actor), copy);
    forEachRun(
      this.twins ? snapshot.members.map((me) => this.own(me)) : snapshot.members,
      ({ page, at }, index, count) => page.copy(snapshot.page, index * ROW_LENGTH, at, count),
    );
    for (let i = 0; i < instances.length; i++) this.restoreInstance(instances[i], i);
    for (const me of this.owned) runtime.life.adopt(me.owner as GameInstance, me);
    if (this.rostersChange)
      runtime.population.reset(snapshot.members.slice(0, snapshot.existing).map((me) => this.own(me)));
    runtime.population.nextId = snapshot.nextId;
    clock.timers.made = Math.max(clock.timers.made, snapshot.timersMade);
    this.rooms.restore(world.rooms, snapshot.rooms, copier);
    this.restoreTime();
    const [parts, plugins] = [copier.copy(snapshot.parts), copier.copy(snapshot.plugins)];
    for (const [index, part] of [...world.parts.values()].entries()) part.prepare(parts[index])();
    for (const [index, { state, local }] of [...world.plugins.own.values()].entries()) {
      replaceFields(state, plugins[index].state);
      replaceFields(local, plugins[index].local);
    }
    world.drawListStale = true;
    hooks.emit('swap', false, snapshot);
  }

  start(): void {
    const { runtime, hooks } = this.world;
    const { dispatcher } = runtime;
    hooks.emit('restore');
    const starting = this.toStart.map(({ me }) => this.own(me));
    // Events wait until all are running.
    for (const me of starting) me.busy = true;
    resumeScopes(runtime, this.snapshot.code, () => {
      for (const [index, me] of starting.entries()) this.startActors(me, this.toStart[index]);
      for (const me of starting) subscribeStreams(me);
    });
    for (const me of starting) me.busy = false;
    for (const me of starting) if (me.inbox) dispatcher.run(me, 'load', () => dispatcher.drain(me));
    for (const { chart, observers, state } of this.watched) {
      if (chart?.watched && chart.isRunning) chart.announceRestore();
      observers?.states.next(state);
    }
  }

  private own<T extends object>(handle: T): T {
    return this.twins ? this.twins.of(handle) : handle;
  }

  /** Stops all code, and the instances and children that the snapshot does not have running. No event tells of it. */
  private stopWhatRuns(): void {
    const { snapshot, world } = this;
    const { population, life } = world.runtime;
    const { instances, members, existing, children } = snapshot;
    const dropped: GameInstance[] = [];
    let next = 0;
    for (const me of population.byId.values()) {
      while (next < existing && members[next].id < me.id) next++;
      const copy = next < existing && members[next] === me ? instances[next] : undefined;
      if (me.streams) life.stopStreams(me);
      if (!copy) dropped.push(me);
      else if (me.equalCopy === copy) continue;
      else if (me.chart && me.kind.hasMachine && me.chart !== copy.chart) me.chart.stop();
      else if (me.chart?.offspring?.size) {
        for (const child of [...me.chart.offspring]) if (isEffect(child) || !children.get(child)?.runs) child._stop();
      }
    }
    for (const me of dropped) {
      me.status |= Status.gone;
      world.handles.holdSubscribers(me);
      life.halt(me);
      me.statusChanged();
    }
    for (const me of dropped) world.handles.put(me);
    this.rostersChange = dropped.length > 0 || population.byId.size !== existing;
  }

  private restoreChild(actor: Actor, copy: ActorCopy): void {
    if (!copy.runs) actor._stop();
    else if (actor._processingStatus !== 1) actor._processingStatus = 0;
    actor._snapshot = snapshotFrom(copy, this.copier, this.actorFor);
    if (this.twins) (actor.system.scheduler as InstanceActor).claim(actor._snapshot);
    actor.delays?.clear();
  }

  private restoreInstance(copy: InstanceCopy, index: number): void {
    const { twins, copier, snapshot } = this;
    const me = this.own(snapshot.members[index]);
    const vars = snapshot.vars[index];
    me.ownVars = snapshot.deepVars.size > 0 && snapshot.deepVars.has(vars) ? copier.copy(vars) : { ...vars };
    me.owned = null;
    me.reshaped();
    if (me.equalCopy === copy && !me.kind.streams && !me.observers) return;
    const runs = (copy.status & (Status.gone | Status.faulted)) === 0;
    const mayShareContext = snapshot.sharesData && copy.root !== null && hasContext(copy.root);
    const restarts = (twins || mayShareContext || !matches(me, copy)) && this.restoreChanged(me, copy, runs);
    if (runs && (restarts || copy.offspring || me.kind.streams)) this.toStart.push(copy);
    if (me.owner) this.owned.push(me);
    if (me.observers || me.chart?.watched) this.watched.push(me);
  }

  /** Returns whether the instance's actor must be started. */
  private restoreChanged(me: GameInstance, copy: InstanceCopy, runs: boolean): boolean {
    const { twins, copier } = this;
    const { life, tags } = this.world.runtime;
    const statusChanges = me.status !== copy.status || twins !== undefined;
    me.timers?.clear();
    if (me.name !== copy.name) this.rostersChange = true;
    restoreFields(me, copy, copier);
    me.home = this.rooms.layerFor(copy.home);
    const restarts = this.restoreActor(me, copy, runs, statusChanges);
    if (statusChanges) {
      me.status = copy.status;
      me.ending = !me.exists;
      me.statusChanged();
      this.rostersChange = true;
    }
    if (runs && (statusChanges || me.table !== copy.table)) life.setTable(me, copy.table);
    else if (!runs) tags.listen(Object.assign(me, { table: copy.table }), []);
    for (let each = copy.timers; each; each = each.next) this.restoreTimer(me, each);
    return restarts;
  }

  /** Returns whether the instance's actor must be started. */
  private restoreActor(
    me: GameInstance,
    { chart: held, root, childrenMade, offspring }: InstanceCopy,
    runs: boolean,
    statusChanges: boolean,
  ): boolean {
    if (!held || !root) {
      // Without a machine, the actor is made when it is first asked for, and has no state.
      if (me.chart && statusChanges && !(runs && me.chart.isRunning)) {
        me.chart.stop();
        me.chart = null;
      }
      return false;
    }
    const chart = this.own(held);
    const restarts = root.runs && !chart.isRunning;
    me.chart = chart;
    if (!root.runs) chart.stop();
    else if (restarts) chart.reopen();
    chart.snapshot = snapshotFrom(root, this.copier, this.actorFor);
    chart.childrenMade = childrenMade;
    if (offspring || chart.offspring) chart.offspring = offspring && new Set(offspring.map((child) => this.own(child)));
    return restarts;
  }

  private restoreTimer(me: GameInstance, copy: TimerCopy): void {
    const { timer: held, track, due, early, order, isNamed, event } = copy;
    const timer = this.twins ? this.twinOfTimer(me, held) : held;
    timer.due = track ? due - (this.snapshot.ticks.get(track) as number) : due;
    timer.early = early;
    timer.order = order;
    if (event) (timer as LaterEvent).event = this.copier.copy(event);
    if (timer instanceof Delay) {
      if (isNamed !== (timer.key !== timer)) timer.key = isNamed ? delayKey(timer.child, timer.id as string) : timer;
      timer.register();
    }
    me.timers ??= new Timers(me);
    me.timers.add(timer);
  }

  private twinOfTimer(me: GameInstance, timer: DataTimer): DataTimer {
    if (timer instanceof Alarm) return new Alarm(me, timer.name);
    if (timer instanceof LaterEvent) return new LaterEvent(me, timer.event, timer.id, timer.loopMicroticks);
    const { child, other, event, id } = timer as Delay;
    return new Delay(me, child && this.own(child), other && this.own(other), event, id);
  }

  private restoreTime(): void {
    const { world, snapshot, copier } = this;
    const handles = new Map(Array.from(snapshot.sources, ([id, node]) => [id, this.own(node)]));
    const loader = new TimeLoader(world.time, snapshot.time.sources, handles);
    for (const saved of snapshot.looseSources.values()) if (saved) loader.source(copier.copy(saved));
    loader.prepare(copier.copy(snapshot.time))();
    for (const [node, saved] of snapshot.looseSources) if (!saved) markDestroyed(this.own(node));
  }

  private startActors(me: GameInstance, { offspring }: InstanceCopy): void {
    const { chart } = me;
    if (!chart || (chart.isRunning && !offspring)) return;
    me.runtime.dispatcher.run(me, 'load', () => {
      if (!chart.isRunning) chart.start(chart.snapshot);
      chart.resuming = true;
      for (const child of offspring ?? []) this.own(child).start();
      chart.resuming = false;
    });
  }
}

export function restoreInto(world: Features<GameInstance>, snapshot: StateSnapshot): void {
  world.runtime.inputGate.inside(() =>
    world.clock.code.as('handler', () => {
      const restorer = new Restorer(world, snapshot);
      restorer.putBack();
      restorer.start();
    }),
  );
}
