import type { AnyEvent } from '../api/game-types.js';
import { messageOf, TickstageError } from '../base/errors.js';
import { captureBeforeFault } from './before-fault.js';
import type { CompiledObject } from './compiled-object.js';
import type { LifeCycle, LiveInstance, RuntimeServices } from './contracts.js';
import { InstanceFault } from './faults.js';
import type { RouteTable } from './routes.js';
import { Status } from './status.js';
import { subscribeStreams } from './streams.js';

const CREATE = Object.freeze({ type: 'create' });
const DESTROY = Object.freeze({ type: 'destroy' });
const CLEAN_UP = Object.freeze({ type: 'cleanUp' });

/** How instances begin, change status and end. */
export class Life implements LifeCycle {
  private readonly reportedInReplay = new WeakMap<LiveInstance, number>();
  /** Hears of each instance that ends, after its `cleanUp`. */
  onEnd: (me: LiveInstance) => void = () => {};
  private reportedCut: unknown = null;

  constructor(private readonly runtime: RuntimeServices) {}

  /** Throws if the instance cannot be created. Call it before an owner or a roster lists the instance. */
  checkCanBegin(kind: CompiledObject): void {
    const { cut } = this.runtime.dispatcher.cascade;
    if (cut) throw cut;
    if (kind.hasMachine) kind.boundMachine.checkComplete();
  }

  add(me: LiveInstance): void {
    this.runtime.population.add(me);
    me.statusChanged();
    this.setTable(me, me.kind.stateless);
  }

  /** Enters the initial state and subscribes the streams. With `creating`, the `create` handler comes first. */
  start(me: LiveInstance, creating: boolean): void {
    if (me.kind.hasMachine) this.startMachine(me, creating);
    else this.runtime.dispatcher.deliver(me, CREATE);
    subscribeStreams(me);
  }

  private startMachine(me: LiveInstance, creating: boolean): void {
    const { dispatcher } = this.runtime;
    dispatcher.run(me, 'create', () => {
      dispatcher.occupy(me);
      try {
        for (const handlers of me.kind.handlers) if (creating && me.exists) handlers.get('create')?.(me, CREATE);
        if (me.exists && !me.faulted) me.ensureChart().start();
        this.settle(me);
      } finally {
        dispatcher.release(me);
      }
      this.endIfDone(me);
      const route = creating && me.receivesEvents ? me.table.route('create', false) : null;
      if (route)
        dispatcher.follow(me, { ...route, handlers: route.handlers.filter(({ state }) => state) }, CREATE, false);
      dispatcher.drain(me);
    });
  }

  /** Updates the routes and tells `state$` subscribers, after the machine has run. */
  settle(me: LiveInstance): void {
    const { chart } = me;
    if (!chart || !me.exists || me.faulted) return;
    const table = chart.table();
    if (table !== me.table) this.setTable(me, table);
    me.observers?.states.next(me.state);
  }

  endIfDone(me: LiveInstance): void {
    if (me.chart?.done && !me.faulted) this.end(me, true);
  }

  setTable(me: LiveInstance, table: RouteTable): void {
    me.table = table;
    me.equalCopy = null;
    this.runtime.tags.listen(me, table.tags);
  }

  /** Sends `destroy` (only if `destroyed`, not when its room ends), then `cleanUp`, then ends all that it owns. */
  end(me: LiveInstance, destroyed: boolean): void {
    if (me.ending || !me.exists) return;
    me.ending = true;
    if (destroyed && !me.faulted) this.deliverFinal(me, DESTROY);
    this.deliverFinal(me, CLEAN_UP);
    this.onEnd(me);
    this.setStatus(me, Status.gone, true);
    this.runtime.population.remove(me);
    this.halt(me);
    me.endObservers();
    me.owner?.owned?.delete(me);
    me.owner = null;
    this.endOwned(me, destroyed);
  }

  fault(me: LiveInstance, cause: unknown, event: string): void {
    if (me.faulted && event !== CLEAN_UP.type) return;
    const { clock, faults, dispatcher } = this.runtime;
    const error = new InstanceFault(me, event, clock.stepCount, cause);
    if (me.exists && !me.ending) me.beforeFault = captureBeforeFault(me, event);
    this.setStatus(me, Status.faulted, true);
    me.chart?.fail(cause);
    this.halt(me);
    // A replay that draws has just reported this fault itself, with its stack, and now the journal brings it.
    if (this.reportedInReplay.get(me) === clock.stepCount && this.reportedInReplay.delete(me)) return;
    if (cause && cause === dispatcher.cascade.cut) {
      if (cause === this.reportedCut) return;
      this.reportedCut = cause;
    }
    faults.report(error);
  }

  /** The host decides which steps are drawn, so a fault in a draw event is journaled like outside input. */
  faultInDraw(me: LiveInstance, cause: unknown, phase: string): void {
    const { inputGate, clock, faults } = this.runtime;
    const { journal } = inputGate;
    const fault = { kind: 'drawFault', to: me, phase, message: messageOf(cause), inStep: clock.inStep } as const;
    if (!journal || (!journal.feeding && journal.admit(fault))) this.fault(me, cause, phase);
    else if (!this.reportedInReplay.has(me)) {
      this.reportedInReplay.set(me, clock.stepCount);
      faults.report(new InstanceFault(me, phase, clock.stepCount, cause));
    }
  }

  setStatus(me: LiveInstance, flag: number, on: boolean): void {
    const wasActive = me.active;
    me.status = on ? me.status | flag : me.status & ~flag;
    me.statusChanged();
    if (me.active === wasActive) return;
    this.runtime.population.noteActive(me);
    if (me.exists) me.timers?.follow();
  }

  adopt(owner: LiveInstance, me: LiveInstance): void {
    if (owner?.runtime !== this.runtime || !owner.exists) {
      throw new TickstageError(`The owner of a new "${me.kind.name}" must be an instance of this game that exists.`);
    }
    me.owner = owner;
    me.equalCopy = null;
    owner.owned ??= new Set();
    owner.owned.add(me);
  }

  /** Stops everything that runs for an instance. */
  halt(me: LiveInstance): void {
    me.equalCopy = null;
    this.runtime.tags.listen(me, []);
    // Unsubscribe first: clearing a timer completes it, which would start the next part of its stream.
    this.stopStreams(me);
    me.timers?.clear();
    me.chart?.stop();
  }

  stopStreams(me: LiveInstance): void {
    try {
      me.streams?.unsubscribe();
    } catch (error) {
      this.runtime.faults.report(new InstanceFault(me, 'streams', this.runtime.clock.stepCount, error));
    }
    me.streams = null;
  }

  /** Delivers `destroy` or `cleanUp` at once, even in mid-transition or to a deactivated instance. */
  private deliverFinal(me: LiveInstance, event: AnyEvent): void {
    const route = me.table.route(event.type, false);
    if (!route) return;
    const { dispatcher } = this.runtime;
    if (me.receivesEvents && !me.chart?.done) dispatcher.follow(me, route, event, false);
    else for (const handler of route.handlers) dispatcher.run(me, event.type, () => handler.run(me, event));
  }

  /** A loop and not a recursion, so that a long chain of owners cannot overflow the stack. */
  private endOwned(me: LiveInstance, destroyed: boolean): void {
    if (!me.owned) return;
    const toEnd = [...me.owned];
    me.owned = null;
    for (const each of toEnd) {
      const { owned } = each;
      each.owned = null;
      this.end(each, destroyed);
      for (const next of owned ?? []) toEnd.push(next);
    }
  }
}
