import * as v from 'valibot';
import { Call } from '../clock/call-later.js';
import { Count, Event, Finite } from '../save/schema.js';
import type { Entity } from './entity.js';
import { Alarm, LaterEvent, type OwnTimer } from './timers.js';
import type { Chart } from './xstate/chart.js';
import type { Delay } from './xstate/delay.js';
import { captureDelay, restoreDelay, SavedAfter, SavedDelay, type SavedOutline } from './xstate/saved-delays.js';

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

export function captureTimers(me: Entity, refuse: (problem: string) => void): SavedTimers {
  const saved: SavedTimers = [];
  const timers = me.timers?.pending ?? [];
  if (timers.length > 1) timers.sort((a, b) => a.order - b.order);
  for (const timer of timers) {
    if (timer instanceof Call) {
      if (!me.streams?.contains(timer.subscriber)) {
        refuse(
          'it has a pending me.callLater, and code cannot be saved. Use me.sendLater or an alarm, or move it into "streams"',
        );
      }
      continue;
    }
    const record = (
      timer instanceof Alarm
        ? { kind: 'alarm', name: timer.name }
        : timer instanceof LaterEvent
          ? { kind: 'send', event: timer.event, id: timer.id, loop: timer.loopGrains }
          : captureDelay(me, timer as Delay)
    ) as SavedTimers[number];
    record.steps = Math.max(1, timer.stepsLeft);
    if (timer.early !== 0) record.early = timer.early;
    saved.push(record);
  }
  return saved;
}

/** The timers come back wound but standing. Without a chart, as after a machine is started anew, delays are dropped. */
export function restoreTimers(
  me: Entity,
  chart: Chart | undefined,
  outline: SavedOutline,
  saved: SavedTimers,
): OwnTimer[] {
  return saved.flatMap((record) => {
    const timer =
      record.kind === 'alarm'
        ? new Alarm(me, record.name)
        : record.kind === 'send'
          ? new LaterEvent(me, record.event, record.id, record.loop)
          : chart && restoreDelay(me, chart, outline, record);
    return timer ? Object.assign(timer, { due: record.steps, early: record.early ?? 0 }) : [];
  });
}
