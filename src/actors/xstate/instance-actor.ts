import { type AnyActorRef, createActor } from 'xstate';
import type { AnyEvent } from '../../api/game-types.js';
import type { AnyInstance } from '../../api/instance.js';
import { finite } from '../../base/checks.js';
import { cloneData } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import type { ActorControl, LiveInstance } from '../contracts.js';
import type { RouteTable } from '../routes.js';
import { type CachedTransition, enter, take } from './cached-transition.js';
import { Delay, delayKey } from './delay.js';
import { FirstActions } from './first-actions.js';
import { installHooks, recipient } from './hooks.js';
import {
  type Actor,
  childrenOf,
  EXIT_NOTE,
  type ExecutableAction,
  pathToChild,
  type Snapshot,
  type StateNode,
} from './internals.js';
import { ignore } from './listeners.js';

const RESTORED = Object.freeze({ type: 'xstate.init' });

/**
 * One instance's XState actor. It is also its system's scheduler, which hands us every delayed event as data.
 *
 * An actor and its system weigh several times as much as the instance, so they are made on first need. Until then
 * this holds the snapshot, and takes the transitions that have been noted.
 */
export class InstanceActor implements ActorControl {
  /** `root`, once something has asked for it. */
  made: Actor | null = null;
  /** The engine event that the machine is taking, which a bare `*` must not hear. */
  raised: AnyEvent | null = null;
  /** Numbers children that have no id. XState's own numbers are shared by the whole process. */
  childrenMade = 0;
  /** While a loaded actor starts, its children repeat their snapshots. Those events are dropped. */
  resuming = false;
  /** Its running descendants. XState loses track of a child whose id a later one takes. */
  offspring: Set<Actor> | null = null;
  /** Somebody has subscribed to the actor or inspects its system, so no transition may bypass XState. */
  watched = false;
  /** An inline action has had its context, and may change that at any time. */
  hasLentContext = false;
  /** How often a replay has spawned its instance again. */
  births = 0;
  /** The snapshot that the page is being told of after a restore. */
  restored: Snapshot | null = null;
  /** Set only while it enters its initial state. */
  firstActions: FirstActions | null = null;
  /** While it is `starting` or `working`, a stop waits. */
  private phase: 'new' | 'starting' | 'working' | 'running' | 'stopped' = 'new';
  /** Its snapshot, until the actor is made. */
  private held: Snapshot;
  private stopWanted = false;

  constructor(readonly me: LiveInstance) {
    this.held = me.kind.boundMachine.unstarted;
  }

  get root(): Actor {
    if (this.made) return this.made;
    const { me, held, phase } = this;
    const { boundMachine, name } = me.kind;
    const root = createActor(boundMachine.machine, {
      id: `${name}-${me.id}`,
      input: boundMachine.unstarted,
    }) as unknown as Actor;
    this.made = root;
    me.equalCopy = null;
    installHooks(this);
    this.held = boundMachine.unstarted;
    // A copy, for a snapshot of the world may hold this one.
    this.snapshot = held === this.held ? held : { ...held };
    root.options.input = me.ownVars;
    if (phase === 'stopped') root._processingStatus = 2;
    else if (phase === 'working' || phase === 'running') root.start();
    return root;
  }

  get actor(): AnyActorRef {
    return this.root as unknown as AnyActorRef;
  }

  get snapshot(): Snapshot {
    return this.made ? this.made._snapshot : this.held;
  }

  set snapshot(snapshot: Snapshot) {
    this.me.equalCopy = null;
    if (this.made) this.made._snapshot = this.claim(snapshot);
    else this.held = snapshot;
  }

  get done(): boolean {
    return this.snapshot.status === 'done';
  }

  /** Whether XState has worked out its first snapshot. */
  get entered(): boolean {
    return this.snapshot._nodes !== this.me.kind.boundMachine.unstarted._nodes;
  }

  table(): RouteTable {
    return this.me.kind.tableFor(this.snapshot._nodes);
  }

  /** Enters the initial state, or goes on from a loaded snapshot. */
  start(loaded?: Snapshot): void {
    const { me } = this;
    const { transitionCache, unstarted } = me.kind.boundMachine;
    this.phase = 'starting';
    this.resuming = loaded !== undefined;
    const cached = !this.made && transitionCache.entry;
    const first = loaded ?? (cached ? this.enterCached(cached) : this.enterStock());
    this.snapshot = this.acceptSnapshot(transitionCache.shared(first), unstarted, 'create');
    me.runtime.onChartEvent?.(me, { snapshot: this.snapshot });
    const root = first.status === 'active' ? this.made : this.root;
    if (root) {
      root.options.input = me.ownVars;
      if (me.faulted) {
        // None of its children is to start.
        root._snapshot = { ...root._snapshot, children: {} };
        root._deferred.length = 0;
      }
      root.start();
    }
    this.firstActions = null;
    this.resuming = false;
    this.endWork('create');
  }

  private enterStock(): Snapshot {
    const { me, root } = this;
    const { boundMachine } = me.kind;
    this.firstActions = new FirstActions(this);
    const first = boundMachine.enterInitialState(root._actorScope, me.ownVars);
    boundMachine.transitionCache.learnEntry(first);
    return first;
  }

  private enterCached(cached: CachedTransition): Snapshot {
    const { me } = this;
    const { boundMachine } = me.kind;
    const fixed = boundMachine.machine.config.context;
    const context = fixed ? cloneData(fixed) : {};
    if (fixed) this.held = { ...this.held, context };
    try {
      boundMachine.as(me, () => enter(cached, this, { type: 'xstate.init', input: me.ownVars }));
      return { ...(cached.result as Snapshot), context };
    } catch (error) {
      return { ...this.held, status: 'error', error } as Snapshot;
    }
  }

  send(event: AnyEvent, sent: boolean): void {
    if (this.phase === 'stopped' || this.done) return;
    if (this.phase === 'new') {
      this.root.mailbox.enqueue(event);
      return;
    }
    const cached = !this.watched && this.me.kind.boundMachine.transitionCache.find(this.snapshot, event.type);
    if (!sent) this.announce(event);
    this.raised = sent ? null : event;
    this.phase = 'working';
    if (cached) {
      this.snapshot = this.contain(this.snapshot, event, cached);
      this.me.runtime.onChartEvent?.(this.me, { snapshot: this.snapshot, _transitions: cached.transitions });
      // One of its actions may just have subscribed, or spawned.
      if (this.watched || this.made?._deferred.length) this.root.update(this.snapshot, event);
    } else this.root.mailbox.enqueue(event);
    this.raised = null;
    this.endWork(event.type);
  }

  /** Shows inspectors an event that has not come through XState's system. */
  announce(event: AnyEvent): void {
    if (this.watched)
      this.root.system.stockInspect({ type: '@xstate.event', sourceRef: undefined, actorRef: this.root, event });
  }

  /** Makes the coming stop reach the actor's observers as an error, not as a completion. */
  fail(error: unknown): void {
    if (this.phase === 'stopped' || this.done || this.made?.failure) return;
    const { root } = this;
    // They hear no snapshot meanwhile.
    for (const observer of root.observers) observer.next = undefined;
    root._complete = ignore;
    root.failure = { error };
  }

  stop(): void {
    this.stopWanted = true;
    this.me.equalCopy = null;
    if (this.phase !== 'new' && this.phase !== 'running') return;
    const { made: root } = this;
    const started = this.phase === 'running';
    this.phase = 'stopped';
    if (!root) {
      if (started) this.held = { ...this.held, status: 'stopped' };
      if (started) this.cancelAll(null);
      return;
    }
    root._stop();
    for (const child of this.strays()) child._stop();
    const { failure } = root;
    if (failure) {
      root._snapshot = { ...root._snapshot, status: 'error', ...failure };
      if (root.observers.size > 0) root._reportError(failure.error);
    } else if (!started) root._complete();
  }

  get isRunning(): boolean {
    return this.phase === 'running';
  }

  /** For a restore: lets an actor that has stopped be started again. */
  reopen(): void {
    this.phase = 'new';
    this.stopWanted = false;
    this.me.equalCopy = null;
    if (!this.made) return;
    this.made.failure = undefined;
    this.made._processingStatus = 0;
    this.made._complete = Object.getPrototypeOf(this.made)._complete;
  }

  /** For a replay that spawns its instance again: the same actor starts over. */
  beginAnew(): void {
    this.reopen();
    this.births++;
    this.childrenMade = 0;
    this.offspring = null;
    this.snapshot = this.me.kind.boundMachine.unstarted;
    if (!this.me.kind.hasMachine) this.start();
  }

  /** Keeps the subscribers through the coming stop. Returns the code that ends them, unless it runs again by then. */
  holdSubscribers(): () => void {
    const { root } = this;
    root._complete = ignore;
    return () => this.isRunning || Object.getPrototypeOf(root)._complete.call(root);
  }

  /** Tells the page's subscribers, also those of its children, where a restore has put them. */
  announceRestore(): void {
    for (const actor of [this.root, ...(this.offspring ?? [])]) {
      if (actor._processingStatus !== 1 || actor._snapshot.status !== 'active') continue;
      this.restored = actor._snapshot;
      actor.update(actor._snapshot, RESTORED);
    }
    this.restored = null;
  }

  execute(action: ExecutableAction): void {
    if (action.type === EXIT_NOTE) this.me.runtime.dispatcher.noteExit(this.me, action.params as StateNode);
    else if (this.firstActions) this.firstActions.add(action);
    else this.run(action);
  }

  run({ type, info, params, exec }: ExecutableAction): void {
    this.root.system.stockInspect({ type: '@xstate.action', actorRef: info.self, action: { type, params } });
    if (!exec) throw new TickstageError(`Nobody implements the action "${type}". Add it to the object's "actions".`);
    exec(info, params);
  }

  /** Children that run, but are not among their parent's `children`. */
  strays(): Actor[] {
    return [...(this.offspring ?? [])].filter((child) => !pathToChild(child));
  }

  /** Runs a transition of the root actor. If it throws, the instance is faulted and the actor keeps its state. */
  contain(before: Snapshot, event: AnyEvent, cached?: CachedTransition): Snapshot {
    const { me } = this;
    const { boundMachine } = me.kind;
    try {
      const after = boundMachine.as(me, () =>
        cached
          ? take(cached, this, event)
          : boundMachine.transitionCache.transition(before, event, this.root._actorScope),
      );
      // Subscribers and the recipients of its events are next, and may ask `me.matches`.
      if ((!cached || this.made?._deferred.length) && after.status === 'active' && me.exists && !me.faulted)
        me.runtime.life.setTable(me, me.kind.tableFor(after._nodes));
      return this.acceptSnapshot(after, before, event.type);
    } catch (error) {
      return this.faultAndRevert(error, before, event.type);
    }
  }

  /** A null `source` is the instance's own actor, and a null `target` is the source. */
  schedule(
    source: Actor | null,
    target: Actor | null,
    event: AnyEvent,
    milliseconds: number,
    id: string | undefined,
  ): void {
    const { me } = this;
    try {
      const seconds = Math.max(0, finite(milliseconds, 'A delay')) / 1000;
      const timers = me.ownTimers('A delay');
      const delay = new Delay(me, source, target && recipient(target), event, id);
      // As in XState, an id used twice leaves both running, and cancels only the later.
      const earlier = timers.find(delay.key);
      if (earlier instanceof Delay) timers.forgetName(earlier);
      timers.arm(delay, me.runtime.clock.microticks(seconds, 'seconds'));
    } catch (error) {
      me.runtime.life.fault(me, error, event.type);
    }
  }

  cancel(source: Actor | null, id: string): void {
    const delay = this.me.timers?.find(delayKey(source, id));
    if (delay instanceof Delay) delay.release();
  }

  cancelAll(source: Actor | null): void {
    const { timers, chart, runtime } = this.me;
    if (source?._parent) {
      if (this.offspring?.delete(source)) runtime.clock.code.scopes.delete(source.sessionId);
      for (const timer of source.delays ?? []) (timer as Delay).release();
    } else if (chart === this && timers?.count) {
      for (const timer of timers.pending) if (timer instanceof Delay && !timer.child) timer.release();
    }
    // XState calls this as an actor ends, but leaves the children of one that has thrown running.
    if (source?._snapshot.status === 'error') for (const [, child] of childrenOf(source)) child._stop();
  }

  /** Marks a snapshot as this instance's: `can` asks guards, which need to know their instance. */
  claim(snapshot: Snapshot): Snapshot {
    const { me } = this;
    const { boundMachine } = me.kind;
    if (!this.made || snapshot === boundMachine.unstarted) return snapshot;
    this.made.ownCan ??= Object.assign(
      function can(this: Snapshot, event: AnyEvent): boolean {
        return boundMachine.as(me, () => boundMachine.unstarted.can.call(this, event));
      },
      { chart: this },
    );
    if (snapshot._nodes) snapshot.can = this.made.ownCan;
    return snapshot;
  }

  private endWork(eventType: string): void {
    const { me, snapshot } = this;
    // An effect that XState ran after the transition has thrown.
    if (snapshot.status === 'error') me.runtime.life.fault(me, snapshot.error, eventType);
    this.phase = 'running';
    if (this.stopWanted) this.stop();
  }

  private acceptSnapshot(snapshot: Snapshot, before: Snapshot, eventType: string): Snapshot {
    if (snapshot.status === 'error') return this.faultAndRevert(snapshot.error, before, eventType);
    return snapshot === before ? snapshot : this.claim(snapshot);
  }

  private faultAndRevert(error: unknown, before: Snapshot, eventType: string): Snapshot {
    this.made?._deferred.splice(0);
    this.me.runtime.life.fault(this.me, error, eventType);
    return before;
  }
}

export function entityOf(actor: unknown): LiveInstance | undefined {
  const scheduler = (actor as Partial<Actor> | undefined)?.system?.scheduler;
  return scheduler instanceof InstanceActor ? scheduler.me : undefined;
}

/** The instance that an actor, or any of its children, belongs to: for inline XState actions, `instanceOf(self)`. */
export function instanceOf(actor: AnyActorRef): AnyInstance {
  const me = entityOf(actor);
  if (!me) throw new TickstageError("instanceOf needs an instance's actor, or one of that actor's children.");
  me.chart?.firstActions?.runAll();
  return me as unknown as AnyInstance;
}
