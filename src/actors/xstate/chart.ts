import { type AnyActorRef, createActor, createEmptyActor } from 'xstate';
import type { AnyEvent } from '../../api/game-types.js';
import type { AnyInstance } from '../../api/instance.js';
import { finite } from '../../base/checks.js';
import { TickstageError } from '../../base/errors.js';
import type { Entity } from '../entity.js';
import type { RouteTable } from '../routes.js';
import { Delay, delayKey } from './delay.js';
import {
  type Actor,
  childrenOf,
  EXIT_NOTE,
  type ExecutableAction,
  isMachine,
  pathToChild,
  type Scheduler,
  type Scope,
  type Snapshot,
  type StateNode,
  type System,
} from './internals.js';
import { type Shortcut, take } from './shortcut.js';

/** One instance's XState actor. It is also its system's scheduler, which hands us every delayed event as data. */
export class Chart implements Scheduler {
  readonly root: Actor;
  /** The engine event that the machine is taking, which a bare `*` must not hear. */
  raised: AnyEvent | null = null;
  /** Numbers children that have no id. XState's own numbers are shared by the whole process. */
  childrenMade = 0;
  /** While a loaded actor starts, its children repeat their snapshots, which is no news. */
  resuming = false;
  /** Its running descendants. XState loses track of a child whose id a later one takes. */
  offspring: Set<Actor> | null = null;
  readonly stockInspect: System['_sendInspectionEvent'];
  readonly stockAddInspector: System['inspect'];
  /** Somebody has subscribed to the actor or inspects its system, so everything goes XState's own way. */
  watched = false;
  /** While it is `working` outside XState's mailbox, a stop waits. */
  private phase: 'new' | 'working' | 'running' | 'stopped' = 'new';
  private stopWanted = false;
  private can: Snapshot['can'] | undefined = undefined;

  constructor(readonly me: Entity) {
    const root = createActor(me.kind.program.machine, { id: `${me.kind.name}-${me.id}` }) as unknown as Actor;
    const { system } = root;
    this.root = root;
    this.stockInspect = system._sendInspectionEvent;
    this.stockAddInspector = system.inspect;
    system.inspect = addInspector;
    system.scheduler = this;
    system._bookId = bookId;
    system._relay = relay;
    system._sendInspectionEvent = inspect;
    root._actorScope.actionExecutor = execute;
    root._send = sendThroughInstance;
    root.subscribe = subscribe;
  }

  get actor(): AnyActorRef {
    return this.root as unknown as AnyActorRef;
  }

  get snapshot(): Snapshot {
    return this.root._snapshot;
  }

  get done(): boolean {
    return this.snapshot.status === 'done';
  }

  table(): RouteTable {
    return this.me.kind.tableFor(this.snapshot._nodes);
  }

  /** Enters the initial state, or goes on from a loaded snapshot. */
  start(loaded?: Snapshot): void {
    const { root, me } = this;
    const { program } = me.kind;
    this.phase = 'working';
    this.resuming = loaded !== undefined;
    const first = loaded ?? program.enterInitialState(root._actorScope, me.vars);
    root._snapshot = this.vetted(program.shortcuts.shared(first), program.unstarted, 'create');
    root.start();
    this.resuming = false;
    this.endWork();
  }

  send(event: AnyEvent, sent: boolean): void {
    if (this.phase === 'stopped' || this.done) return;
    const { shortcuts } = this.me.kind.program;
    const shortcut = this.phase === 'running' && !this.watched && shortcuts.find(this.snapshot, event.type);
    this.raised = sent ? null : event;
    if (shortcut) this.takeShortcut(shortcut, event);
    else this.root.mailbox.enqueue(event);
    this.raised = null;
  }

  stop(): void {
    this.stopWanted = true;
    if (this.phase === 'working' || this.phase === 'stopped') return;
    this.phase = 'stopped';
    this.root._stop();
    for (const child of this.strays()) child._stop();
  }

  /** Children that run, but are not among their parent's `children`. */
  strays(): Actor[] {
    return [...(this.offspring ?? [])].filter((child) => !pathToChild(child));
  }

  /** Runs a transition of the root actor. If it throws, the instance is faulted and the actor keeps its state. */
  contain(before: Snapshot, event: AnyEvent, shortcut?: Shortcut): Snapshot {
    const { program } = this.me.kind;
    try {
      const after = program.as(this.me, () =>
        shortcut ? take(shortcut, this, event) : program.shortcuts.transition(before, event, this.root._actorScope),
      );
      return this.vetted(after, before, event.type);
    } catch (error) {
      return this.abandon(error, before, event.type);
    }
  }

  schedule(source: Actor, target: Actor, event: AnyEvent, milliseconds: number, id: string | undefined): void {
    const { me } = this;
    try {
      const seconds = Math.max(0, finite(milliseconds, 'A delay')) / 1000;
      const timers = me.ownTimers('A delay');
      const delay = new Delay(me, source, target, event, id);
      // As in XState, an id used twice leaves both running, and cancels only the later.
      const earlier = timers.find(delay.key);
      if (earlier instanceof Delay) timers.forgetName(earlier);
      timers.arm(delay, me.runtime.clock.grains(seconds, 'seconds'));
    } catch (error) {
      me.runtime.life.fault(me, error, event.type);
    }
  }

  cancel(source: Actor, id: string): void {
    this.me.timers?.cancel(delayKey(source, id));
  }

  cancelAll(source: Actor): void {
    const { timers } = this.me;
    this.offspring?.delete(source);
    for (const timer of timers?.pending ?? []) {
      if (timer instanceof Delay && timer.source === source) timers?.release(timer);
    }
    // XState calls this as an actor ends, but leaves the children of one that has thrown running.
    if (source._snapshot.status === 'error') for (const [, child] of childrenOf(source)) child._stop();
  }

  private takeShortcut(shortcut: Shortcut, event: AnyEvent): void {
    const { root } = this;
    this.phase = 'working';
    root._snapshot = this.contain(root._snapshot, event, shortcut);
    // One of its actions may just have subscribed.
    if (this.watched) root.update(root._snapshot, event);
    this.endWork();
  }

  private endWork(): void {
    this.phase = 'running';
    if (this.stopWanted) this.stop();
  }

  private vetted(snapshot: Snapshot, before: Snapshot, eventType: string): Snapshot {
    if (snapshot.status === 'error') return this.abandon(snapshot.error, before, eventType);
    if (snapshot !== before) this.bindCan(snapshot);
    return snapshot;
  }

  private abandon(error: unknown, before: Snapshot, eventType: string): Snapshot {
    this.root._deferred.length = 0;
    this.me.runtime.life.fault(this.me, error, eventType);
    return before;
  }

  /** `snapshot.can` asks guards, which need to know their instance. */
  private bindCan(snapshot: Snapshot): void {
    const { me } = this;
    const { program } = me.kind;
    this.can ??= function can(this: Snapshot, event: AnyEvent): boolean {
      return program.as(me, () => program.unstarted.can.call(this, event));
    };
    snapshot.can = this.can;
  }
}

// These replace methods of each actor and system. They find their chart through `this`, so that no closure is
// made for each instance.

function bookId(this: System): string {
  const chart = this.scheduler as Chart;
  return `${chart.me.id}:${chart.childrenMade++}`;
}

function subscribe(this: Actor, ...observers: unknown[]): ReturnType<Actor['subscribe']> {
  (this.system.scheduler as Chart).watched = true;
  return Object.getPrototypeOf(this).subscribe.apply(this, observers);
}

function addInspector(this: System, observer: unknown): unknown {
  const chart = this.scheduler as Chart;
  chart.watched = true;
  return chart.stockAddInspector(observer);
}

function relay(this: System, source: Actor | undefined, target: Actor, event: AnyEvent): void {
  const chart = this.scheduler as Chart;
  const { door, promises } = chart.me.runtime;
  if (source === target && event.type.startsWith('xstate.promise.')) {
    promises.hold(chart.me, target, event);
    return;
  }
  if (chart.resuming && event.type.startsWith('xstate.snapshot.')) return;
  // What an invoked callback or observable said back then is in the journal.
  if (source && door.keeper?.feeding && door.outside) return;
  chart.stockInspect({ type: '@xstate.event', sourceRef: source, actorRef: target, event });
  const child = target._parent && door.keeper && door.outside ? pathToChild(target) : undefined;
  if (!child) target._send(event);
  else if (door.admits({ kind: 'child', to: chart.me, child, event })) door.inside(() => target._send(event));
}

function inspect(this: System, event: Parameters<System['_sendInspectionEvent']>[0]): void {
  const chart = this.scheduler as Chart;
  // A new actor announces itself just before its logic first runs.
  if (event.type === '@xstate.actor') {
    const child = event.actorRef;
    if (isMachine(child.logic)) child.logic = chart.me.kind.program.child(child.logic);
    child._actorScope.actionExecutor = executeInChild(child._actorScope.actionExecutor);
  }
  if (event.type === '@xstate.event' && event.actorRef._parent && (event.event as AnyEvent).type === 'xstate.init') {
    chart.offspring ??= new Set();
    chart.offspring.add(event.actorRef);
  }
  chart.stockInspect(event);
}

/** A child's initial actions run later, when it starts, and by then nothing says whose they are. */
function executeInChild(stock: Scope['actionExecutor']): Scope['actionExecutor'] {
  return (action) => {
    const { me } = action.info.self.system.scheduler as Chart;
    const { exec } = action;
    stock(exec ? { ...action, exec: (info, params) => me.kind.program.as(me, () => exec(info, params)) } : action);
  };
}

/** Unlike XState's own, this runs the initial state's actions at once, so they come before its guards and delays. */
function execute({ type, info, params, exec }: ExecutableAction): void {
  const chart = info.self.system.scheduler as Chart;
  if (type === EXIT_NOTE) {
    chart.me.runtime.dispatcher.noteExit(chart.me, params as StateNode);
    return;
  }
  chart.stockInspect({ type: '@xstate.action', actorRef: info.self, action: { type, params } });
  if (!exec) throw new TickstageError(`Nobody implements the action "${type}". Add it to the object's "actions".`);
  exec(info, params);
}

function sendThroughInstance(this: Actor, event: AnyEvent): void {
  const chart = this.system.scheduler as Chart;
  const { me } = chart;
  if (me.chart !== chart) return;
  // A child ends only once, so that news waits for an inactive instance, as a timer that stands with it.
  if (!me.active && /^xstate\.(done|error)\.actor\./.test(event.type)) me.sendLater(event, 1, 'steps');
  else me.send(event);
}

function sendNowhere(): void {}

export function isStandIn(value: object): boolean {
  return (value as Actor)._send === sendNowhere;
}

/** Stands in, after a load, for an actor that had ended. What is sent to it goes nowhere. */
export function stoppedActor(): Actor {
  const actor = createEmptyActor() as unknown as Actor;
  actor._snapshot = { ...actor._snapshot, status: 'stopped' };
  actor._send = sendNowhere;
  return actor;
}

export function entityOf(actor: unknown): Entity | undefined {
  const scheduler = (actor as Partial<Actor> | undefined)?.system?.scheduler;
  return scheduler instanceof Chart ? scheduler.me : undefined;
}

/** The instance that an actor, or any of its children, belongs to: for inline XState actions, `instanceOf(self)`. */
export function instanceOf(actor: AnyActorRef): AnyInstance {
  const me = entityOf(actor);
  if (!me) throw new TickstageError("instanceOf needs an instance's actor, or one of that actor's children.");
  return me as unknown as AnyInstance;
}
