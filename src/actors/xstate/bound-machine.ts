import { type AnyStateMachine, and, createMachine, or, stopChild } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';
import { getOrMake } from '../../base/collections.js';
import { suggest, TickstageError } from '../../base/errors.js';
import type { BehaviourMark } from '../behaviour-contract.js';
import type { Code } from '../inheritance.js';
import { hideCheckFromGuard, NEEDS_EVENT, NO_EVENT, passesWithoutEvent } from './always.js';
import { OBJECT_CODE } from './cached-transition.js';
import {
  EXIT_NOTE,
  isMachine,
  logicNamed,
  nodesOf,
  type Scope,
  type Snapshot,
  type StateNode,
  type Transition,
} from './internals.js';
import { MachineIndex } from './machine-index.js';
import type { MachineOwner, RunningMachine } from './machine-owner.js';
import { copyFixedData } from './own-data.js';
import { namesUsedBy, type Sort } from './references.js';
import { TransitionCache } from './transition-cache.js';

export type Implementations = Record<Exclude<Sort, 'actors'>, Map<string, Code>>;
export type Gate = (me: MachineOwner, event: AnyEvent) => unknown;

export interface BoundMachineOptions {
  /** For errors, as in `Object "slime"`. */
  readonly owner: string;
  readonly implementations: Implementations;
  readonly stepsPerSecond: number;
  /** Whether the dispatcher must hear when this state is left. */
  watchesExit(path: string): boolean;
}

/** Without a limit, `always` transitions that loop would hang the game. */
const MAX_MICROSTEPS = 1000;
const STEPS_DELAY = /^(\d+(?:\.\d+)?) steps?$/;

/** An object's machine, bound to its actions, guards and delays. One copy serves all its instances in a game. */
export class BoundMachine {
  readonly machine: AnyStateMachine;
  /** By path; the root's is empty. */
  readonly states: ReadonlyMap<string, StateNode>;
  /** What an actor shows until its instance's `create` handler has run. */
  readonly unstarted: Snapshot;
  readonly transitionCache: TransitionCache;
  readonly enterInitialState: (scope: Scope, input: unknown) => Snapshot;
  /** The instance whose machine is running. XState gives guards no `self` to find it by. */
  private current: MachineOwner | null = null;
  private readonly children = new WeakMap<AnyStateMachine, AnyStateMachine>();
  private readonly indexes = new WeakMap<AnyStateMachine, MachineIndex>();
  private missing: string | undefined;

  constructor(
    source: AnyStateMachine | undefined,
    private readonly options: BoundMachineOptions,
  ) {
    const machine = this.bind(source ?? createMachine({}), true);
    this.machine = machine;
    this.states = this.index(machine).states;
    this.unstarted = machine.resolveState({ value: {}, context: {} }) as unknown as Snapshot;
    this.enterInitialState = machine.getInitialSnapshot as unknown as BoundMachine['enterInitialState'];
    const { transition, getInitialSnapshot } = machine;
    machine.getInitialSnapshot = (scope, input) =>
      input === this.unstarted ? input : getInitialSnapshot(scope, input);
    this.transitionCache = new TransitionCache(machine, transition as never);
    machine.transition = (snapshot, event, scope) => {
      const chart = chartOf(scope as unknown as Scope);
      return chart?.made === (scope.self as unknown)
        ? (chart?.contain(snapshot as unknown as Snapshot, event) as never)
        : transition(snapshot, event, scope);
    };
    for (const [path, node] of this.states) {
      if (options.watchesExit(path)) node.exit.push({ type: EXIT_NOTE, params: node });
      for (const wildcard of node.transitions.get('*') ?? []) this.hearOnlySent(wildcard);
    }
  }

  get statePaths(): string[] {
    return [...this.states.keys()].filter((path) => path !== '');
  }

  get events(): string[] {
    return [...this.states.values()].flatMap((node) => [...node.transitions.keys()]);
  }

  get hasAlways(): boolean {
    return [...this.states.values()].some((node) => node.always);
  }

  /** For its own machine, or a child's. */
  index(machine: AnyStateMachine): MachineIndex {
    return this.indexes.get(machine) ?? getOrMake(this.indexes, machine, () => new MachineIndex(machine));
  }

  checkComplete(): void {
    if (this.missing) throw new TickstageError(this.missing);
  }

  /** A child machine gets the same limits and step delays, and the object's code for names that it lacks. */
  child(source: AnyStateMachine): AnyStateMachine {
    return getOrMake(this.children, source, () => {
      // Higher-level logic is a machine spread into a plain object. It runs as written, and is saved as its machine.
      if (!source.provide) return Object.assign(Object.create(source.root.machine), source);
      this.children.set(source, source);
      return this.bind(source, false);
    });
  }

  implementsAction(name: string): boolean {
    return this.options.implementations.actions.has(name);
  }

  as<T>(me: MachineOwner, work: () => T): T {
    const outer = this.current;
    this.current = me;
    try {
      return work();
    } finally {
      this.current = outer;
    }
  }

  /** A test for whether any of the transitions' guards passes; null if one of them has none. */
  gateFor(transitions: readonly Transition[]): Gate | null {
    const guards = transitions.map(({ guard }) => guard?.written ?? guard);
    if (guards.includes(undefined)) return null;
    const direct = guards.map((guard) => this.options.implementations.guards.get(guard));
    if (direct.every((guard) => guard !== undefined)) {
      return direct.length === 1 ? direct[0] : (me, event) => anyPasses(direct, me, event);
    }
    const any: Untyped = or(guards);
    return (me, event) => {
      const { snapshot } = me.ensureChart();
      return this.as(me, () => any.check(snapshot, { context: snapshot.context, event }, any));
    };
  }

  /** The test after each step for whether one of these `always` transitions has come due. */
  alwaysGateFor(transitions: readonly Transition[]): (me: MachineOwner) => boolean {
    // One with neither guard nor target waits for nothing, and runs only with events.
    const gates = transitions.filter(({ guard, target }) => guard || target).map((each) => this.gateFor([each]));
    return (me) => {
      for (const gate of gates) if (!gate || passesWithoutEvent(gate, me)) return true;
      return false;
    };
  }

  /** The instance for which the object's code is about to run. */
  private get me(): MachineOwner {
    this.current?.chart?.firstActions?.runAll();
    if (this.current) return this.current;
    throw new TickstageError(`The machine of ${this.options.owner} ran without an instance. Use me.actor or me.send.`);
  }

  private bind(source: AnyStateMachine, isRoot: boolean): AnyStateMachine {
    const own = (source.config as BehaviourMark).behaviour;
    const bound = (sort: keyof Implementations, call: (code: Code, event: AnyEvent, params: unknown) => unknown) =>
      Object.fromEntries(
        [...(own ?? this.options.implementations)[sort]]
          .filter(([name]) => isRoot || own || !Object.hasOwn(source.implementations[sort], name))
          .map(([name, code]) => {
            const run = ({ event }: { event: AnyEvent }, params: unknown): unknown => call(code, event, params);
            OBJECT_CODE.add(run);
            return [name, run];
          }),
      );
    const machine: AnyStateMachine = source.provide({
      actions: bound(
        'actions',
        (code, event, params) => this.me.exists && !this.me.faulted && code(this.me, event, params),
      ),
      guards: bound('guards', (code, event, params) => this.askGuard(code, event, params)),
      delays: bound('delays', (code, event, params) => checkDelay(code(this.me, event, params))),
    } as never);
    machine.options = { ...machine.options };
    if (machine.options.maxIterations === Infinity) machine.options.maxIterations = MAX_MICROSTEPS;
    const { transition, getInitialSnapshot } = machine;
    const runFor = (chart: RunningMachine | undefined, work: () => unknown): Untyped =>
      chart ? chart.claim(this.as(chart.me, work) as Snapshot) : work();
    // XState's pure functions, such as `transition`, bring an actor of their own, so the snapshot tells whose it is.
    machine.transition = (snapshot, event, scope: Untyped) =>
      runFor(chartOf(scope) ?? (snapshot.can as Untyped).chart, () =>
        transition(event.type === 'xstate.stop' ? withChildrenStopped(snapshot, event, scope) : snapshot, event, scope),
      );
    machine.getInitialSnapshot = (scope: Untyped, input) =>
      runFor(chartOf(scope), () => getInitialSnapshot(scope, input));
    this.resolveNames(machine, source);
    copyFixedData(machine);
    for (const node of nodesOf(machine)) node.always?.forEach(hideCheckFromGuard);
    return machine;
  }

  /** XState replaces what a guard throws with an error of its own, so the fault is raised here, with its cause. */
  private askGuard(code: Code, event: AnyEvent, params: unknown): boolean {
    const { me } = this;
    try {
      return Boolean(code(me, event, params));
    } catch (error) {
      if (error !== NEEDS_EVENT) me.runtime.life.fault(me, error, event === NO_EVENT ? 'always' : event.type);
      throw error;
    }
  }

  private resolveNames(machine: AnyStateMachine, source: AnyStateMachine): void {
    const { implementations } = machine;
    const used = namesUsedBy(machine);
    const { delays } = implementations;
    const inSteps = (name: string): number | undefined => {
      const steps = STEPS_DELAY.exec(name)?.[1];
      return steps ? (Math.floor(Number(steps)) * 1000) / this.options.stepsPerSecond : undefined;
    };
    // `setup()` wants a stub for each delay that it is to accept, and a stub must not change what `'8 steps'` means.
    for (const name of [...used.delays, ...Object.keys(delays)]) {
      const milliseconds = inSteps(name);
      if (milliseconds !== undefined && delays[name] === source.implementations.delays[name])
        delays[name] = milliseconds;
    }
    // Names inside `enqueueActions` show only as they are used, and XState takes an unknown one for no delay at all.
    const resolveLate = (_: object, name: string | symbol): unknown =>
      inSteps(String(name)) ??
      (() => {
        throw new TickstageError(`Nobody implements the delay "${String(name)}". Add it to the object's "delays".`);
      });
    Object.setPrototypeOf(delays, new Proxy({}, { get: resolveLate }));
    for (const sort of ['actions', 'guards', 'delays', 'actors'] as const) {
      const name = [...used[sort]].find((each) => !Object.hasOwn(implementations[sort], each));
      if (name === undefined) continue;
      const place = sort === 'actors' ? "the machine's setup({ actors })" : `the object's "${sort}"`;
      this.missing ??=
        `${this.options.owner} has a machine that uses the ${sort.slice(0, -1)} "${name}", which nobody implements. ` +
        `Add it to ${place}.${suggest(name, Object.keys(implementations[sort]))}`;
    }
    const invoked = nodesOf(machine).flatMap((node) => node.invoke.map(({ src }) => logicNamed(machine, src)));
    for (const logic of [...invoked, ...Object.values(implementations.actors)]) if (isMachine(logic)) this.child(logic);
  }

  private hearOnlySent(wildcard: Transition): void {
    const wasSent = ({ event }: { event: unknown }): boolean => event !== this.current?.chart?.raised;
    wildcard.guard = wildcard.guard ? and([wasSent, wildcard.guard]) : wasSent;
  }
}

/** Undefined for an actor that belongs to no instance. */
function chartOf(scope: Scope): RunningMachine | undefined {
  const { scheduler } = scope.self.system;
  return 'me' in scheduler ? (scheduler as RunningMachine) : undefined;
}

/** Does what XState does first on a stop, but without copying the list of children for each of them. */
function withChildrenStopped(snapshot: Untyped, event: AnyEvent, scope: Scope): Untyped {
  const children = Object.values(snapshot.children);
  if (children.length === 0) return snapshot;
  const { type, execute }: Untyped = stopChild('');
  const info = { context: snapshot.context, event, self: scope.self, system: scope.self.system };
  for (const child of children) scope.actionExecutor({ type, info, params: child, exec: () => execute(scope, child) });
  return { ...snapshot, children: {} };
}

function anyPasses(guards: readonly Code[], me: MachineOwner, event: AnyEvent): boolean {
  for (let i = 0; i < guards.length; i++) if (guards[i](me, event)) return true;
  return false;
}

/** XState takes anything but a number for no delay at all. */
function checkDelay(milliseconds: unknown): number {
  if (typeof milliseconds === 'number') return milliseconds;
  throw new TickstageError(`A delay must return milliseconds, but returned ${String(milliseconds)}.`);
}
