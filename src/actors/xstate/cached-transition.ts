import { type AnyStateMachine, assign } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';
import { EXIT_NOTE, type Snapshot, type Transition } from './internals.js';
import type { RunningMachine } from './machine-owner.js';

/** One action of a noted transition. All steps have the same fields, which keeps the loop over them fast. */
export interface Step {
  readonly does: 'call' | 'assign' | 'noteExit' | 'schedule' | 'cancel';
  /** The action to call, what to assign, or a delay in milliseconds, or the function that gives it. */
  readonly value: Untyped;
  readonly params: Untyped;
  /** Of a timer. */
  readonly event: AnyEvent | undefined;
  readonly id: string | undefined;
  /** Its `value` is XState code, which may ask for the context and the actor. The object's code gets only the event. */
  readonly needsActor: boolean;
}

/** What one event does in one configuration of states, every time. */
export interface CachedTransition {
  readonly transitions: readonly Transition[];
  readonly steps: readonly Step[];
  /** Null if the states stay as they are. */
  readonly result: Snapshot | null;
}

/** The functions through which a machine calls its object's code. */
export const OBJECT_CODE = new WeakSet<object>();

/** Only an `assign` is given XState's spawner. It is made here, for XState warns of one that is made in an action. */
const resolveAssign: Untyped = (assign({}) as Untyped).resolve;

/** Null for an action that only XState can run. */
export function stepOf(written: Untyped, { implementations }: AnyStateMachine): Step | null {
  const isInline = typeof written === 'function';
  const action: Untyped = isInline ? written : implementations.actions[written.type ?? written];
  const params = isInline ? undefined : written.params;
  const step = (does: Step['does'], value?: unknown, id?: string, event?: AnyEvent): Step | null =>
    [params, id, event].some((each) => typeof each === 'function')
      ? null
      : { does, value, params, event, id, needsActor: value instanceof Object && !OBJECT_CODE.has(value) };
  if (written.type === EXIT_NOTE) return step('noteExit');
  if (!action?.resolve) return action ? step('call', action) : null;
  if (action.type === 'xstate.assign') return step('assign', action.assignment);
  if (action.type === 'xstate.cancel') return step('cancel', undefined, action.sendId);
  if (action.type !== 'xstate.raise' || typeof action.delay === 'function') return null;
  const delay = typeof action.delay === 'string' ? implementations.delays[action.delay] : action.delay;
  return delay === undefined ? null : step('schedule', delay, action.id, action.event);
}

/** What XState gives an action. The actor is made only if the action asks for it. */
function argumentsFor(chart: RunningMachine, context: unknown, event: AnyEvent): object {
  chart.hasLentContext = true;
  return {
    context,
    event,
    get self() {
      return chart.root;
    },
    get system() {
      return chart.root.system;
    },
  };
}

function assigned({ value, params }: Step, args: object): object {
  if (typeof value === 'function') return value(args, params);
  const fields: Record<string, unknown> = {};
  for (const key of Object.keys(value))
    fields[key] = typeof value[key] === 'function' ? value[key](args, params) : value[key];
  return fields;
}

function runTimerStep(chart: RunningMachine, { does, event, id }: Step, delay: number): void {
  if (does === 'cancel') chart.cancel(null, id as string);
  else if (does === 'schedule') chart.schedule(null, null, event as AnyEvent, delay, id);
}

/** A noted transition that is being taken. */
interface Taking {
  readonly chart: RunningMachine;
  readonly steps: readonly Step[];
  readonly plain: { readonly event: AnyEvent };
  context: Untyped;
  children: Snapshot['children'];
  /** Of each step that has run. */
  readonly delays: number[];
  /** How many steps' timers wait in the actor's deferred effects. Null until a child is spawned. */
  deferred: number | null;
}

function deferTimers(taking: Taking): void {
  const { chart, steps, delays } = taking;
  for (taking.deferred ??= 0; taking.deferred < delays.length; taking.deferred++)
    chart.root._deferred.push(runTimerStep.bind(null, chart, steps[taking.deferred], delays[taking.deferred]));
}

function spawnChild(taking: Taking, ...args: unknown[]): unknown {
  const { chart, context, children, plain } = taking;
  deferTimers(taking);
  let child: unknown;
  const assignment = ({ spawn }: Untyped): object => {
    child = spawn(...args);
    return {};
  };
  const snapshot = { ...chart.snapshot, context, children };
  taking.children = resolveAssign(chart.root._actorScope, snapshot, plain, undefined, { assignment })[0].children;
  return child;
}

/**
 * Runs a noted transition without the actor's mailbox and system, and returns the next snapshot. If it spawns a
 * child, its timers wait with that child's start in the actor's deferred effects, which the caller must run.
 */
export function take({ steps, result }: CachedTransition, chart: RunningMachine, event: AnyEvent): Snapshot {
  const { me, snapshot: before } = chart;
  const plain = { event };
  const delays: number[] = [];
  const { context, children, historyValue } = before;
  const taking: Taking = { chart, steps, plain, context, children, delays, deferred: null };
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i];
    const { does, value, params } = step;
    const args = step.needsActor ? argumentsFor(chart, taking.context, event) : plain;
    let delay = 0;
    if (does === 'call') value(args, params);
    else if (does === 'schedule') delay = typeof value === 'function' ? value(args, params) : value;
    else if (does === 'noteExit') me.runtime.dispatcher.noteExit(me, params);
    else if (does === 'assign') {
      const spawn = spawnChild.bind(null, taking);
      taking.context = { ...taking.context, ...assigned(step, Object.assign(args, { spawn })) };
    }
    delays.push(delay);
  }
  // As in XState, timers start and stop once all actions have run.
  if (taking.deferred !== null) deferTimers(taking);
  else for (let i = 0; i < steps.length; i++) runTimerStep(chart, steps[i], delays[i]);
  return result ? { ...result, context: taking.context, children: taking.children, historyValue } : before;
}

/**
 * Runs the steps into the initial state, which are only the object's actions and timers. It keeps to `FirstActions`:
 * after an action has thrown the state is still entered, and after a delay has it is not.
 */
export function enter({ steps }: CachedTransition, chart: RunningMachine, event: AnyEvent): void {
  const { me } = chart;
  const args = { event };
  const delays = steps.map(({ does, value, params }) => {
    if (does === 'schedule') return typeof value === 'function' ? value(args, params) : value;
    try {
      if (does === 'call') value(args, params);
    } catch (error) {
      me.runtime.life.fault(me, error, 'create');
    }
    return 0;
  });
  for (let i = 0; i < steps.length; i++) runTimerStep(chart, steps[i], delays[i]);
}
