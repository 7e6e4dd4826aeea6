import * as v from 'valibot';
import { Count, Event, Finite } from '../state/schema.js';
import { Alarm, DataTimer, LaterEvent, type OwnTimer } from './timers.js';
import type { Delay } from './xstate/delay.js';
import {
  captureDelay,
  type DelayResolver,
  restoreDelay,
  SavedAfter,
  SavedDelay,
  type SavedTimerOwner,
} from './xstate/saved-delays.js';

const left = { steps: Count, early: v.optional(Finite) };

/** In the order that they were set. */
export const SavedTimers = v.array(
  v.variant('kind', [
    v.object({ ...left, kind: v.literal('alarm'), name: v.string() }),
    v.object({ ...left, kind: v.literal('send'), event: Event, id: v.optional(v.string()), loop: v.optional(Finite) }),
    v.object({ ...left, ...SavedAfter.entries }),
    v.object({ ...left, ...SavedDelay.entries }),
  ]),
);
export type SavedTimers = v.InferOutput<typeof SavedTimers>;

export function captureTimer(me: SavedTimerOwner, timer: DataTimer, whole: boolean): SavedTimers[number] {
  const record = (
    timer instanceof Alarm
      ? { kind: 'alarm', name: timer.name }
      : timer instanceof LaterEvent
        ? { kind: 'send', event: timer.event, id: timer.id, loop: timer.loopMicroticks }
        : captureDelay(me, timer as Delay, whole)
  ) as SavedTimers[number];
  record.steps = Math.max(1, timer.stepsLeft);
  if (timer.early !== 0) record.early = timer.early;
  return record;
}

/** Timers that are code are left to `captureScopes`. */
export function captureTimers(me: SavedTimerOwner, whole: boolean): SavedTimers {
  const saved: SavedTimers = [];
  const timers = me.timers?.pending ?? [];
  if (timers.length > 1) timers.sort((a, b) => a.order - b.order);
  for (const timer of timers) if (timer instanceof DataTimer) saved.push(captureTimer(me, timer, whole));
  return saved;
}

/** Does not start the timers. Without a loader, as when a machine starts anew, delays are dropped. */
export function restoreTimers(me: SavedTimerOwner, loader: DelayResolver | undefined, saved: SavedTimers): OwnTimer[] {
  return saved.flatMap((record) => {
    const timer =
      record.kind === 'alarm'
        ? new Alarm(me, record.name)
        : record.kind === 'send'
          ? new LaterEvent(me, record.event, record.id, record.loop)
          : loader && restoreDelay(me, loader, record);
    return timer ? Object.assign(timer, { due: record.steps, early: record.early ?? 0 }) : [];
  });
}
