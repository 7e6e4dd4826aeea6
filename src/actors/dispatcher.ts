import type { AnyEvent } from '../api/game-types.js';
import type { Gfx } from '../draw/gfx.js';
import { Cascade, MAX_SELF_SENT, TRANSITION_DEPTH } from './cascade.js';
import type { EventDelivery, LiveInstance } from './contracts.js';
import type { Faults } from './faults.js';
import { withOverridden } from './inheritance.js';
import type { Handler, Route } from './routes.js';
import { ALWAYS_EVENT, type StateNode } from './xstate/internals.js';

const NO_HANDLERS: Route = { handlers: [], only: null, machineType: null, gate: null };

/** The one rule for events: `on`, then `during`, then the machine. Whatever throws faults its instance alone. */
export class Dispatcher implements EventDelivery {
  readonly cascade = new Cascade();
  /** Instances whose machine is in a transition or not yet started, outermost first. */
  readonly busy: LiveInstance[] = [];
  /** Called once, when the running cascade is over. */
  whenIdle: (() => void) | null = null;
  /** A recording's. Called when each cascade is over. */
  onIdle: (() => void) | null = null;
  /** For profiling. Hears when an instance's code starts and ends. */
  timer: { enter(me: LiveInstance): void; leave(): void } | null = null;
  /** States with handlers that were left during this cascade. */
  private readonly exits: { me: LiveInstance; state: StateNode }[] = [];

  constructor(private readonly faults: Faults) {}

  deliver(me: LiveInstance, event: AnyEvent, sent = false, observed = false): void {
    if (!me.receivesEvents) return;
    if (me.busy) {
      me.inbox ??= [];
      me.inbox.push({ event, sent, observed });
      return;
    }
    const route = me.table.route(event.type, sent) ?? (sent && me.chart?.watched ? NO_HANDLERS : null);
    if (route && !this.cascade.cut) this.follow(me, route, event, sent);
    if (!observed) me.observers?.events.next(event);
  }

  /** Delivers along a route that the caller has looked up in the instance's table. */
  follow(me: LiveInstance, route: Route, event: AnyEvent, sent: boolean): void {
    if (me.overridden) {
      this.followNested(me, route, event, sent);
      return;
    }
    const { table } = me;
    this.timer?.enter(me);
    try {
      this.cascade.enter(me, event.type);
      const { handlers } = route;
      const exitsBefore = this.exits.length;
      for (let i = 0; i < handlers.length; i++) {
        if (this.exits.length === exitsBefore || !this.hasLeft(me, handlers[i], exitsBefore))
          handlers[i].run(me, event);
        if (!me.receivesEvents) return;
      }
      const current =
        me.table === table ? route : table === me.kind.stateless ? null : me.table.route(event.type, sent);
      if (current?.machineType) this.offerToMachine(me, current, current.machineType, event, sent);
      // XState tells subscribers and inspectors even of an event that changes nothing.
      else if (sent && me.chart?.watched && me.kind.hasMachine && !me.busy) this.transition(me, event, sent);
    } catch (error) {
      me.runtime.life.fault(me, error, event.type);
    } finally {
      this.timer?.leave();
      this.leave();
    }
  }

  /** `follow` for a whole phase. Most routes there are one handler, which needs none of its bookkeeping. */
  followEach(
    instances: readonly LiveInstance[],
    event: { readonly type: 'beginStep' | 'step' | 'endStep' },
    halted: boolean,
  ): void {
    const { type } = event;
    const { timer } = this;
    for (let i = 0, count = instances.length; i < count; i++) {
      const me = instances[i];
      const { table } = me;
      const route = type === 'step' ? table.step : type === 'endStep' ? table.endStep : table.beginStep;
      if (route === null || !(halted ? me.updatesThisStep : me.receivesEvents)) continue;
      if (route.only === null) {
        this.follow(me, route, event, false);
        continue;
      }
      timer?.enter(me);
      try {
        route.only(me, event);
      } catch (error) {
        me.runtime.life.fault(me, error, type);
      }
      timer?.leave();
      const current = me.table === table || !me.receivesEvents ? null : me.table[type];
      if (current?.machineType) this.follow(me, { ...current, handlers: [] }, event, false);
    }
  }

  /** Runs an instance's code other than a handler, whatever the instance's status. */
  run(me: LiveInstance, label: string, code: () => void): void {
    this.timer?.enter(me);
    try {
      this.cascade.enter(me, label);
      if (me.overridden) withOverridden(me, null, code);
      else code();
    } catch (error) {
      me.runtime.life.fault(me, error, label);
    } finally {
      this.timer?.leave();
      this.leave();
    }
  }

  /** Runs code that belongs to no instance, such as subscribers, and counts it in the cascade's depth. */
  relay(label: string, code: () => void): void {
    try {
      this.cascade.enter(null, label);
      code();
    } catch (error) {
      this.faults.report(error);
    } finally {
      this.leave();
    }
  }

  /** Like `relay`, but its caller gets what it returns or throws. */
  nested<T>(label: string, code: () => T): T {
    try {
      this.cascade.enter(null, label);
      return code();
    } finally {
      this.leave();
    }
  }

  draw(me: LiveInstance, route: Route, phase: string, gfx: Gfx): void {
    this.timer?.enter(me);
    try {
      for (const handler of route.handlers) handler.run(me, gfx);
    } catch (error) {
      me.runtime.life.faultInDraw(me, error, phase);
    }
    this.timer?.leave();
  }

  checkAlways(me: LiveInstance): void {
    this.timer?.enter(me);
    try {
      if (!me.table.always?.(me)) return;
    } catch (error) {
      me.runtime.life.fault(me, error, 'always');
      return;
    } finally {
      this.timer?.leave();
    }
    this.run(me, 'always', () => this.transition(me, ALWAYS_EVENT, false));
  }

  /** From here to `release`, events for the instance wait. */
  occupy(me: LiveInstance): void {
    me.busy = true;
    this.busy.push(me);
    this.cascade.depth += TRANSITION_DEPTH;
  }

  release(me: LiveInstance): void {
    me.busy = false;
    this.busy.pop();
    this.cascade.depth -= TRANSITION_DEPTH;
  }

  /** Delivers the events that have waited, in order. */
  drain(me: LiveInstance): void {
    const { inbox } = me;
    if (!inbox || me.draining) return;
    const limit = inbox.length + MAX_SELF_SENT;
    me.draining = true;
    for (let i = 0; i < inbox.length && me.receivesEvents; i++) {
      if (i > limit - 10) this.cascade.note(me, inbox[i].event.type);
      if (i > limit) me.runtime.life.fault(me, this.cascade.cutOff(), inbox[i].event.type);
      this.deliver(me, inbox[i].event, inbox[i].sent, inbox[i].observed);
    }
    me.draining = false;
    me.inbox = null;
  }

  noteExit(me: LiveInstance, state: StateNode): void {
    this.exits.push({ me, state });
  }

  private leave(): void {
    if (!this.cascade.leave()) return;
    if (this.exits.length > 0) this.exits.length = 0;
    this.onIdle?.();
    const { whenIdle } = this;
    if (!whenIdle) return;
    this.whenIdle = null;
    whenIdle();
  }

  /** `inherited()` in a handler that interrupts another must not lead to the other's parent. */
  private followNested(me: LiveInstance, route: Route, event: AnyEvent, sent: boolean): void {
    withOverridden(me, null, () => this.follow(me, route, event, sent));
  }

  private hasLeft(me: LiveInstance, { state }: Handler, since: number): boolean {
    for (let i = since; i < this.exits.length; i++) {
      if (this.exits[i].me === me && this.exits[i].state === state) return true;
    }
    return false;
  }

  private offerToMachine(me: LiveInstance, route: Route, type: string, event: AnyEvent, sent: boolean): void {
    if (me.busy) return;
    const named = type === event.type ? event : { ...event, type };
    if (route.gate === null || route.gate(me, named)) this.transition(me, named, sent);
  }

  private transition(me: LiveInstance, event: AnyEvent, sent: boolean): void {
    this.occupy(me);
    try {
      me.chart?.send(event, sent);
      me.runtime.life.settle(me);
    } finally {
      this.release(me);
    }
    me.runtime.life.endIfDone(me);
    this.drain(me);
  }
}
