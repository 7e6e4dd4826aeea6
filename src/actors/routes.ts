import type { StateValue } from 'xstate';
import { isDrawEvent, isPolled } from './event-names.js';
import type { Code } from './inheritance.js';
import type { BoundMachine, Gate } from './xstate/bound-machine.js';
import { CATCH_UP } from './xstate/catch-up.js';
import { pathOf, type StateNode } from './xstate/internals.js';
import type { MachineOwner } from './xstate/machine-owner.js';

export interface Handler {
  readonly run: Code;
  /** Null for a handler in `on`, or of a behaviour. */
  readonly state: StateNode | null;
}

/** Where one event goes while one configuration of states is active. */
export interface Route {
  readonly handlers: readonly Handler[];
  /** The one handler, where there is no other and the machine takes no part. */
  readonly only: Code | null;
  /** The name under which the machine takes it, if it does. */
  readonly machineType: string | null;
  /** Tells more cheaply than the machine whether any transition would be taken. */
  readonly gate: Gate | null;
}

/** What routes are worked out from: an object's handlers and its machine. */
interface RouteSource {
  /** Those of its behaviours, then its `on`. */
  readonly handlers: readonly ReadonlyMap<string, Code>[];
  readonly during: ReadonlyMap<string, ReadonlyMap<string, Code>>;
  readonly hasMachine: boolean;
  readonly boundMachine: BoundMachine;
  readonly context: { namesOf(type: string): string[] };
  refuseState(path: string): never;
}

/** Event names can be made up as a game runs, so the routes kept for them are bounded. */
const MAX_KEPT_ROUTES = 1024;

/** The routes of one object in one configuration of active states. */
export class RouteTable {
  readonly beginStep: Route | null;
  readonly step: Route | null;
  readonly endStep: Route | null;
  readonly draw: Route | null;
  /** Null when no active state has `always` transitions. */
  readonly always: ((me: MachineOwner) => boolean) | null;
  /** The `tag.` names that it listens to. */
  readonly tags: readonly string[];
  private readonly handlerTables: { handlers: ReadonlyMap<string, Code>; state: StateNode | null }[];
  private readonly raised = new Map<string, Route | null>();
  private readonly sent = new Map<string, Route | null>();
  private readonly paths: ReadonlySet<string>;

  constructor(
    private readonly kind: RouteSource,
    /** Outer before inner. */
    readonly nodes: readonly StateNode[],
  ) {
    this.paths = new Set(nodes.map(pathOf));
    this.handlerTables = kind.handlers.map((handlers) => ({ handlers, state: null }));
    for (const state of nodes) {
      const handlers = kind.during.get(pathOf(state));
      if (handlers) this.handlerTables.push({ handlers, state });
    }
    const names = [...this.handlerTables.map(({ handlers }) => handlers), ...nodes.map((node) => node.transitions)];
    this.tags = [...new Set(names.flatMap((map) => [...map.keys()]))].filter((name) => name.startsWith('tag.'));
    this.beginStep = this.route('beginStep', false);
    this.step = this.route('step', false);
    this.endStep = this.route('endStep', false);
    this.draw = this.route('draw', false);
    const always = nodes.flatMap((node) => node.always ?? []);
    this.always = always.length > 0 ? kind.boundMachine.alwaysGateFor(always) : null;
  }

  /** `sent` tells an event that somebody sent from one that the engine raises, which a bare `*` does not hear. */
  route(type: string, sent: boolean): Route | null {
    const kept = sent ? this.sent : this.raised;
    let route = kept.get(type);
    if (route === undefined) {
      if (kept.size >= MAX_KEPT_ROUTES) kept.clear();
      route = this.plan(type, sent);
      kept.set(type, route);
    }
    return route;
  }

  matches(path: string | StateValue): boolean {
    if (typeof path !== 'string') {
      return Object.entries(path).every(([key, inner]) => this.matchesBelow(key, inner));
    }
    if (this.paths.has(path)) return true;
    return this.kind.hasMachine && this.kind.boundMachine.states.has(path) ? false : this.kind.refuseState(path);
  }

  private matchesBelow(path: string, inner: StateValue | undefined): boolean {
    if (typeof inner === 'string') return this.matches(`${path}.${inner}`);
    return (
      this.matches(path) && Object.entries(inner ?? {}).every(([key, v]) => this.matchesBelow(`${path}.${key}`, v))
    );
  }

  private plan(type: string, sent: boolean): Route | null {
    const names = [...this.kind.context.namesOf(type), ...(sent ? ['*'] : [])];
    const handlers = ((sent && isDrawEvent(type)) || type === CATCH_UP ? [] : this.handlerTables).flatMap(
      ({ handlers: own, state }) => {
        const name = names.find((each) => own.has(each));
        return name === undefined ? [] : [{ run: own.get(name) as Code, state }];
      },
    );
    // In XState, `a.*` also hears a plain `a`.
    const taken = [...names, ...(sent ? [`${type}.*`] : [])].find((name) =>
      this.nodes.some((node) => node.transitions.has(name)),
    );
    // Even without a transition, XState shows an event to `always` guards, and fails on a child's error.
    const machineTakes =
      taken !== undefined ||
      this.nodes.some((node) => (sent && node.always) || type.startsWith('xstate.error.') || type === CATCH_UP);
    if (!machineTakes)
      return handlers.length > 0
        ? { handlers, only: handlers.length === 1 ? handlers[0].run : null, machineType: null, gate: null }
        : null;
    const machineType = taken === undefined || taken.endsWith('*') ? type : taken;
    if (sent || !isPolled(type)) return { handlers, only: null, machineType, gate: null };
    const heard = names.filter((name) => name === machineType || name.endsWith('*'));
    const transitions = this.nodes
      .toReversed()
      .flatMap((node) => heard.flatMap((name) => node.transitions.get(name) ?? []));
    return { handlers, only: null, machineType, gate: this.kind.boundMachine.gateFor(transitions) };
  }
}
