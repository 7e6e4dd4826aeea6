// These replace methods of each actor and system. They find their chart through `this`, so that no closure is
// made for each instance.

import type { AnyEvent, Untyped } from '../../api/game-types.js';
import { TickstageError } from '../../base/errors.js';
import type { ActorControl } from '../contracts.js';
import { isStandIn } from './ended-actor.js';
import { type Actor, addressOf, type ExecutableAction, isMachine, type Scope, type System } from './internals.js';
import { addInspector, ignore, listen, subscribe } from './listeners.js';
import { copyContext } from './own-data.js';
import { inlineLogicProblem, srcOf } from './saved-chart.js';

export function installHooks(chart: ActorControl): void {
  const { root } = chart;
  const { system } = root;
  system.stockAddInspector = system.inspect;
  system.stockInspect = system._sendInspectionEvent;
  system.inspect = addInspector;
  system.scheduler = chart;
  system._bookId = bookId;
  system._relay = relay;
  system._sendInspectionEvent = inspect;
  root._actorScope.actionExecutor = execute;
  root._actorScope.stopChild = stopChild;
  root._send = sendThroughInstance;
  root.subscribe = subscribe;
  root.on = listen;
  root.stop = stopInstance;
  // The chart sees the status, and faults the instance. XState would throw on a wall timer.
  root._error = ignore;
}

/** The actor that `sendTo` means. An instance stands for its own. */
export function recipient(target: Untyped): Actor {
  const actor = target?._send ? target : target?.actor;
  if (actor?._send) return actor;
  throw new TickstageError("sendTo needs an actor, an instance or a child's id.");
}

/** As XState's, but a stand-in for a child that ended before a load has no parent to check. */
function stopChild(this: Scope, child: Actor): void {
  if (child._parent === this.self) child._stop();
  else if (!isStandIn(child))
    throw new TickstageError(`Cannot stop child actor ${child.id} of ${this.self.id} because it is not a child`);
}

function bookId(this: System): string {
  const chart = this.scheduler as ActorControl;
  return `${chart.me.id}:${chart.childrenMade++}`;
}

function stopInstance(this: Actor): Actor {
  const chart = this.system.scheduler as ActorControl;
  const { me } = chart;
  me.runtime.clock.forbidInDraw('stop', me);
  chart.stop();
  if (me.chart === chart) me.destroy();
  return this;
}

function relay(this: System, source: Actor | undefined, to: Actor, event: AnyEvent): void {
  const chart = this.scheduler as ActorControl;
  const { inputGate, promises } = chart.me.runtime;
  const target = recipient(to);
  if (source === target && event.type.startsWith('xstate.promise.')) {
    promises.hold(chart.me, target, event);
    return;
  }
  if (chart.resuming && event.type.startsWith('xstate.snapshot.')) return;
  // In a replay, the events of invoked callbacks and observables come from the journal.
  if (source && inputGate.journal?.feeding && inputGate.outside) return;
  this.stockInspect({ type: '@xstate.event', sourceRef: source, actorRef: target, event });
  const child = target._parent && inputGate.journal && inputGate.outside ? addressOf(target) : undefined;
  if (!child) target._send(event);
  else if (inputGate.admits({ kind: 'child', to: chart.me, child, event })) inputGate.inside(() => target._send(event));
}

function inspect(this: System, event: Parameters<System['_sendInspectionEvent']>[0]): void {
  const chart = this.scheduler as ActorControl;
  const child = event.actorRef;
  // A new actor announces itself just before its logic first runs.
  if (event.type === '@xstate.actor') {
    if (chart.me.runtime.clock.code.strict && srcOf(child) === undefined) {
      throw new TickstageError(`The game has save slots, and ${inlineLogicProblem(child)}.`, { code: 'unsavable' });
    }
    if (isMachine(child.logic)) child.logic = chart.me.kind.boundMachine.child(child.logic);
    else if (child.logic.start) child.start = startInScope;
    child._actorScope.stopChild = stopChild;
    child._actorScope.actionExecutor = executeInChild;
    child.subscribe = subscribe;
    child.on = listen;
  }
  if (event.type === '@xstate.event' && child._parent && (event.event as AnyEvent).type === 'xstate.init') {
    chart.offspring ??= new Set();
    chart.offspring.add(child);
    if (chart.resuming) chart.claim(child._snapshot);
    else copyContext(child);
  }
  chart.me.runtime.onChartEvent?.(chart.me, event);
  this.stockInspect(event);
}

/** A promise, callback or observable starts again after a load, so the timers that it starts are its own. */
function startInScope(this: Actor): Actor {
  const chart = this.system.scheduler as ActorControl;
  const { me, resuming } = chart;
  const { code } = me.runtime.clock;
  if (this._processingStatus !== 0) return this;
  code.open(this.sessionId, `the child actor "${this.id}" of "${me.kind.name}" ${me.id}`, (scope) => {
    const outer = chart.resuming;
    // For what a callback does in `receive`.
    this._send = (event) => code.as(scope, () => Object.getPrototypeOf(this)._send.call(this, event));
    chart.resuming = resuming;
    // A restore starts the same actor again, and what its earlier run still sends must go nowhere.
    const { system } = this;
    const relay: System['_relay'] = (...args) => code.scopes.get(scope.key) === scope && system._relay(...args);
    Object.assign(this._actorScope, { system: Object.assign(Object.create(system), { _relay: relay }) });
    if (this._processingStatus === 0) code.as(scope, () => Object.getPrototypeOf(this).start.call(this));
    else code.scopes.delete(scope.key);
    chart.resuming = outer;
  });
  return this;
}

/**
 * A child's initial actions run later, when it starts, so they are bound to their instance here. XState's own executor
 * would take the `assign` that it makes for a machine's `context` for a mistake, if the action spawns an instance.
 */
function executeInChild({ type, info, params, exec }: ExecutableAction): void {
  const { self } = info;
  const { me } = self.system.scheduler as ActorControl;
  const run = (): void => {
    self.system.stockInspect({ type: '@xstate.action', actorRef: self, action: { type, params } });
    if (exec) me.kind.boundMachine.as(me, () => exec(info, params));
  };
  if (self._processingStatus === 1) run();
  else self._deferred.push(run);
}

function execute(action: ExecutableAction): void {
  (action.info.self.system.scheduler as ActorControl).execute(action);
}

function sendThroughInstance(this: Actor, event: AnyEvent): void {
  const chart = this.system.scheduler as ActorControl;
  const { me } = chart;
  if (me.chart !== chart) return;
  // A child ends only once, so for an inactive instance the event is kept in a timer until it is activated.
  if (!me.active && /^xstate\.(done|error)\.actor\./.test(event.type)) me.sendLater(event, 1, 'steps');
  else me.receive(event, true);
}
