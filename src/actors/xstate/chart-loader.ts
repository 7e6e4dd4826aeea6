import type { AnyActorLogic, AnyStateMachine } from 'xstate';
import { createActor } from 'xstate';
import type { Untyped } from '../../api/game-types.js';
import { getOrMake } from '../../base/collections.js';
import { firstDifference, isPlainObject } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { LiveInstance } from '../contracts.js';
import { checkNotRenamed, configurationOf } from './configuration.js';
import { delayKey } from './delay.js';
import { endedActor, markEnded } from './ended-actor.js';
import { InstanceActor } from './instance-actor.js';
import type { Actor, ChildPath, Snapshot, StateNode } from './internals.js';
import { BY_SESSION, isMachine, logicNamed } from './internals.js';
import type { Revival } from './machine-changes.js';
import { MachineChanges } from './machine-changes.js';
import type { After, MachineIndex } from './machine-index.js';
import type { Filling } from './new-context.js';
import { addNewContext } from './new-context.js';
import { outlineOf } from './outline.js';
import type { MachineOutline } from './outline-schema.js';
import type { SavedChart, SavedChild } from './saved-chart.js';

export interface ChartLoading {
  /** The root machine as it was then. */
  readonly outline: MachineOutline | undefined;
  readonly revival: Revival | undefined;
  /** False if nothing is to be fitted to a patch: for a keyframe, and for an instance that no longer runs. */
  readonly patches: boolean;
  /** The answers of `isUnchanged` in this load. */
  readonly unchanged: Map<MachineOutline, Map<MachineOutline, boolean>>;
}

/**
 * Builds an instance's actors, not yet started. Contexts can refer to any instance's actors, so they are put in
 * only by `fill`, once all of those exist.
 */
export class ChartLoader {
  readonly chart: InstanceActor;
  /** By the path, and by the `sessionId`, that each had in the save. */
  private actors: Map<string, Actor> | null = null;
  private changes: Map<Actor, MachineChanges> | null = null;
  private readonly strays: Actor[] = [];
  private readonly fillers: ((filling: Filling) => void)[] = [];

  constructor(
    private readonly me: LiveInstance,
    saved: SavedChart,
    private readonly loading: ChartLoading,
  ) {
    this.chart = new InstanceActor(me);
    const owner = `Object "${me.kind.name}"`;
    this.chart.hasLentContext = saved.context !== undefined;
    this.restore(null, saved, loading.outline, [], owner);
    for (const stray of saved.strays ?? []) this.restoreStray(stray, owner);
    this.chart.childrenMade = saved.childrenMade ?? 0;
  }

  /** Undefined for one that a patch has removed. */
  actorAt(path: ChildPath): Actor | undefined {
    return path.length === 0 ? this.chart.root : this.actors?.get(JSON.stringify(path));
  }

  /** What a saved `after` of this actor is now, if anything. Null stands for the instance's own. */
  after(actor: Actor | null, state: string, delay: string, nameless: boolean): After | undefined {
    const changes = this.changes?.get(actor ?? this.chart.root);
    if (changes && !nameless) return changes.after(state, delay);
    const afters = this.indexOf(actor).aftersOf(state);
    return afters.find((each) => String(each.delay) === delay);
  }

  fill(filling: Filling): void {
    for (const fill of this.fillers) fill(filling);
  }

  start(): void {
    const { chart } = this;
    chart.start(chart.snapshot);
    chart.resuming = true;
    for (const stray of this.strays) stray.start();
    chart.resuming = false;
  }

  /** Runs what a patch has added: at once or, for an inactive instance, when it next runs. */
  catchUp(): void {
    const { chart, me } = this;
    for (const [actor, { todo }] of this.changes ?? []) {
      todo.start = todo.start.filter(([, name]) => !me.timers?.find(delayKey(actor, name)));
      if (todo.enter.length + todo.start.length + todo.raise.length + todo.spawn.length === 0) continue;
      if (!me.active) chart.schedule(actor, actor, todo, 0, undefined);
      else if (actor._snapshot.status === 'active') actor._send(todo);
    }
  }

  private indexOf(actor: Actor | null): MachineIndex {
    const { boundMachine } = this.me.kind;
    return boundMachine.index((actor?.logic as AnyStateMachine) ?? boundMachine.machine);
  }

  /** Without `child` it restores the instance's own actor, which is made only if something needs it. */
  private restore(
    child: Actor | null,
    saved: SavedChart,
    then: MachineOutline | undefined,
    path: ChildPath,
    owner: string,
  ): void {
    const { chart } = this;
    const actor = (): Actor => child ?? chart.root;
    const index = this.indexOf(child);
    const configuration = configurationOf(index, saved.states, owner);
    const status = saved.end?.status ?? 'active';
    const snapshot = { ...configuration.snapshot, status, children: {}, historyValue: {} } as Snapshot;
    const patches = this.loading.patches && !saved.end;
    const changes =
      patches && !this.isUnchanged(index.outline ?? outlineOf(this.me, actor()), saved, then)
        ? new MachineChanges(index, saved, configuration, then, this.loading.revival)
        : undefined;
    if (changes) this.changes = (this.changes ?? new Map()).set(actor(), changes);
    const stateAt = (old: string): StateNode | undefined => {
      const [from = '', to = ''] =
        [...(changes?.renamed ?? [])].findLast(([each]) => `${old}.`.startsWith(`${each}.`)) ?? [];
      return index.states.get(old) ?? index.states.get(to + old.slice(from.length));
    };
    for (const [at, paths] of Object.entries(saved.history ?? {})) {
      const [history, ...remembered] = [at, ...paths].map(stateAt);
      // If what it remembered is gone, it leads where it does at first.
      if (history && remembered.every((node) => node)) snapshot.historyValue[history.id] = remembered as StateNode[];
      else if (history && patches) checkNotRenamed(index, paths[remembered.indexOf(undefined)], then, owner);
    }
    if (child) child._snapshot = snapshot;
    else chart.snapshot = this.me.kind.boundMachine.transitionCache.shared(snapshot);
    for (const held of saved.children ?? []) {
      const invoke = changes?.invoked.get(held.key);
      if (invoke === null) continue;
      const { id, src, systemId, onSnapshot } = (invoke ?? {}) as Untyped;
      const isOver = held.chart?.end ?? (held.snapshot && held.snapshot.status !== 'active');
      const fitted = invoke
        ? { ...held, id, src, systemId: isOver ? undefined : systemId, syncs: Boolean(onSnapshot) }
        : held;
      const logic = logicNamed(index.machine, fitted.src);
      snapshot.children[id ?? held.key] = this.restoreChild(actor(), logic, fitted, [...path, held.key], owner);
    }
    this.fillers.push((filling) => {
      const { context = {} } = saved;
      if (changes && isPlainObject(context)) {
        changes.todo.spawn = addNewContext(this.me, actor(), context, then, filling, owner);
      }
      // Making the actor in the meantime has copied its snapshot.
      Object.assign(child ? snapshot : chart.snapshot, { context, output: saved.end?.output, error: saved.end?.error });
    });
  }

  private isUnchanged(now: MachineOutline, saved: SavedChart, then: MachineOutline | undefined): boolean {
    if (!then?.context || this.loading.revival || saved.statesBefore) return false;
    const known = getOrMake(this.loading.unchanged, then, () => new Map());
    return getOrMake(known, now, () => !firstDifference(then, now));
  }

  private restoreStray(saved: SavedChild, owner: string): void {
    const { root } = this.chart;
    const { session = '', srcs = [] } = saved.parent ?? {};
    const logic = [...srcs, saved.src].reduce<AnyActorLogic | undefined>(
      (above, src) => (isMachine(above) ? logicNamed(above, src) : undefined),
      root.logic,
    );
    // It goes with the `invoke` that it came from.
    if (!logic && [...srcs, saved.src].some((src) => src.startsWith('xstate.invoke.'))) return;
    const parent = (session === '' ? root : this.actorAt([BY_SESSION, session])) ?? this.endedParent(session, srcs);
    this.strays.push(this.restoreChild(parent, logic, saved, [BY_SESSION, `${this.me.id}:${saved.session}`], owner));
  }

  /** Stands in for a stray's parent, so that the stray can be saved again. */
  private endedParent(sessionId: string, srcs: readonly string[]): Actor {
    return srcs.reduce((parent: Actor, src) => {
      const logic = isMachine(parent.logic) ? logicNamed(parent.logic, src) : undefined;
      return Object.assign(endedActor({ sessionId }), { src, logic, _parent: parent, system: parent.system });
    }, this.chart.root);
  }

  private restoreChild(
    parent: Actor,
    logic: AnyActorLogic | undefined,
    saved: SavedChild,
    path: ChildPath,
    owner: string,
  ): Actor {
    const { id, src, systemId, syncs, chart, snapshot, session, inline } = saved;
    if (!logic || (isMachine(logic) ? !chart : !snapshot)) {
      throw new TickstageError(`${owner} no longer has the child actor "${src}"`, {
        code: 'child-actor-removed',
        advice: ' that it was saved with. Rename or drop it in "migrate", with editSave.',
      });
    }
    if (session !== undefined) this.chart.childrenMade = session;
    const blank = { status: 'active', value: {}, context: {}, children: {} };
    const first = isMachine(logic) ? blank : { ...snapshot };
    const options = { id, src: inline ? logic : src, systemId, parent, syncSnapshot: syncs, snapshot: first };
    const child = createActor(logic, options as never) as unknown as Actor;
    this.actors ??= new Map();
    for (const key of [path, [BY_SESSION, child.sessionId]]) this.actors.set(JSON.stringify(key), child);
    if (isMachine(logic) && chart) {
      this.restore(
        child,
        chart,
        chart.outline,
        path,
        `Child actor "${id}" of ${owner[0].toLowerCase()}${owner.slice(1)}`,
      );
    } else {
      this.fillers.push(() => {
        child._snapshot = logic.restoreSnapshot?.(snapshot as never, child._actorScope as never) ?? snapshot;
      });
    }
    if (child._snapshot.status !== 'active') markEnded(child);
    return child;
  }
}
