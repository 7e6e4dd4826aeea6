// An instance, its XState actor, the dispatcher and the life cycle all call each other. They do so through these
// interfaces, so that their files import this one and not each other. The classes document the members.
// A part that needs less of an instance, such as a roster or a timer, declares that in its own file.

import type { Subscription } from 'rxjs';
import type { StateValue } from 'xstate';
import type { AnyEvent, Fields } from '../api/game-types.js';
import type { SendLaterOptions } from '../api/instance.js';
import type { Clock } from '../clock/clock.js';
import type { TimeUnits } from '../clock/duration.js';
import type { BeforeFault } from './before-fault.js';
import type { Cascade } from './cascade.js';
import type { CompiledObject } from './compiled-object.js';
import type { Faults } from './faults.js';
import type { InputGate } from './input-gate.js';
import type { Population, PopulationMember } from './population.js';
import type { Route, RouteTable } from './routes.js';
import type { TagListener, Tags } from './tags.js';
import type { TimerOwner, Timers } from './timers.js';
import type { Actor, ExecutableAction, StateNode } from './xstate/internals.js';
import type { MachineOwner, RunningMachine } from './xstate/machine-owner.js';
import type { HeldPromises } from './xstate/promises.js';

/** An event that waits until its instance's transition is over. */
export interface QueuedEvent {
  readonly event: AnyEvent;
  readonly sent: boolean;
  /** `events$` has had it already. */
  readonly observed: boolean;
}

/** Implemented by `Entity`. */
export interface LiveInstance extends PopulationMember, TagListener, TimerOwner, MachineOwner {
  readonly runtime: RuntimeServices;
  readonly kind: CompiledObject;
  readonly chart: ActorControl | null;
  readonly vars: Fields;
  readonly ownVars: Fields;
  readonly state: StateValue;
  readonly updatesThisStep: boolean;
  status: number;
  table: RouteTable;
  busy: boolean;
  ending: boolean;
  draining: boolean;
  inbox: QueuedEvent[] | null;
  streams: Subscription | null;
  beforeFault: BeforeFault | null;
  owner: LiveInstance | null;
  owned: Set<LiveInstance> | null;
  statusChanged(): void;
  endObservers(): void;
  ensureChart(): ActorControl;
  ownTimers(use: string): Timers;
  receive(event: AnyEvent, relayed: boolean): void;
  sendLater(event: AnyEvent, period: number, units: TimeUnits, options?: SendLaterOptions): void;
  destroy(): void;
}

/** Implemented by `InstanceActor`. */
export interface ActorControl extends RunningMachine {
  readonly me: LiveInstance;
  readonly done: boolean;
  readonly entered: boolean;
  childrenMade: number;
  resuming: boolean;
  watched: boolean;
  readonly births: number;
  readonly restored: object | null;
  offspring: Set<Actor> | null;
  table(): RouteTable;
  start(): void;
  send(event: AnyEvent, sent: boolean): void;
  fail(error: unknown): void;
  stop(): void;
  execute(action: ExecutableAction): void;
  run(action: ExecutableAction): void;
  strays(): Actor[];
}

/** Implemented by `Runtime`. */
export interface RuntimeServices {
  readonly clock: Clock;
  readonly faults: Faults;
  readonly dispatcher: EventDelivery;
  readonly life: LifeCycle;
  readonly tags: Tags<LiveInstance>;
  readonly inputGate: InputGate;
  readonly promises: HeldPromises;
  readonly population: Population<LiveInstance>;
  readonly rungAlarms: Set<string>;
  /** For coverage. Hears XState's inspection events of all actors, and their like for what bypasses XState. */
  onChartEvent?(me: LiveInstance, event: Record<string, unknown>): void;
}

/** Implemented by `Dispatcher`. */
export interface EventDelivery {
  readonly cascade: Cascade;
  deliver(me: LiveInstance, event: AnyEvent, sent?: boolean, observed?: boolean): void;
  follow(me: LiveInstance, route: Route, event: AnyEvent, sent: boolean): void;
  run(me: LiveInstance, label: string, code: () => void): void;
  occupy(me: LiveInstance): void;
  release(me: LiveInstance): void;
  drain(me: LiveInstance): void;
  noteExit(me: LiveInstance, state: StateNode): void;
}

/** Implemented by `Life`. */
export interface LifeCycle {
  settle(me: LiveInstance): void;
  endIfDone(me: LiveInstance): void;
  setTable(me: LiveInstance, table: RouteTable): void;
  fault(me: LiveInstance, cause: unknown, event: string): void;
  faultInDraw(me: LiveInstance, cause: unknown, phase: string): void;
}
