import type { AnyStateMachine } from 'xstate';
import type { AnyEvent, Untyped } from '../../api/game-types.js';
import { EXIT_NOTE, type Snapshot } from './internals.js';
import type { RunningMachine } from './machine-owner.js';

/** One action of a noted transition. All steps have the same fields, which keeps the loop over them fast. */
interface Step {
  readonly does: 'call' | 'noteExit' | 'schedule' | 'cancel';
  /** The action to call, or a delay in milliseconds, or the function that gives it. */
  readonly value: Untyped;
  readonly params: Untyped;
  /** Of a timer. */
  readonly event: AnyEvent | undefined;
  readonly id: string | undefined;
}

/** What one event does in one configuration of states, every time. */
export interface CachedTransition {
  readonly steps: readonly Step[];
  /** Null if the states stay as they are. */
  readonly result: Snapshot | null;
}

/** Null for an action that only XState can run. */
export function stepOf(written: Untyped, { implementations }: AnyStateMachine): Step | null {
  const isInline = typeof written === 'function';
  const action: Untyped = isInline ? written : implementations.actions[written.type ?? written];
  const params = isInline ? undefined : written.params;
  const step = (does: Step['does'], value?: unknown, id?: string, event?: AnyEvent): Step | null =>
    [params, id, event].some((each) => typeof each === 'function') ? null : { does, value, params, event, id };
  if (written.type === EXIT_NOTE) return step('noteExit');
  if (!action?.resolve) return action ? step('call', action) : null;
  if (action.type === 'xstate.cancel') return step('cancel', undefined, action.sendId);
  if (action.type !== 'xstate.raise' || typeof action.delay === 'function') return null;
  const delay = typeof action.delay === 'string' ? implementations.delays[action.delay] : action.delay;
  return delay === undefined ? null : step('schedule', delay, action.id, action.event);
}

/** Runs a noted transition without the actor's mailbox and system, and returns the next snapshot. */
export function take({ steps, result }: CachedTransition, chart: RunningMachine, event: AnyEvent): Snapshot {
  const { root, me, snapshot: before } = chart;
  const { context, children, historyValue } = before;
  const info = { context, event, self: root, system: root.system };
  const delays: number[] = [];
  for (const { does, value, params } of steps) {
    if (does === 'call') value(info, params);
    else if (does === 'noteExit') me.runtime.dispatcher.noteExit(me, params);
    else if (does === 'schedule') delays.push(typeof value === 'function' ? value(info, params) : value);
  }
  // As in XState, timers start and stop once all actions have run.
  let scheduled = 0;
  for (const { does, event: later, id } of steps) {
    if (does === 'cancel') chart.cancel(root, id as string);
    else if (does === 'schedule') chart.schedule(root, root, later as AnyEvent, delays[scheduled++], id);
  }
  return result ? { ...result, context, children, historyValue } : before;
}
