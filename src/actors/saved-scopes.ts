import * as v from 'valibot';
import { TickstageError } from '../base/errors.js';
import type { SavedScope } from '../clock/code-timers.js';
import { CodeScope, CodeTimer, SAVEABLE_TIMERS } from '../clock/code-timers.js';
import type { Timer } from '../clock/timer-queue.js';
import { Count, Finite } from '../save/schema.js';
import type { Runtime } from './runtime.js';

/** What a save keeps of streams and invoked actors, which start again on load. */
export const SavedScopes = v.object({
  scopes: v.array(
    v.object({
      key: v.string(),
      streams: v.optional(Count),
      ended: v.optional(v.array(Count)),
      waits: v.optional(v.array(v.object({ name: v.string(), steps: Count, early: Finite, rank: Count }))),
    }),
  ),
  /** The scopes that were in a wait which starting again does not bring back. */
  interrupted: v.array(v.string()),
});
export type SavedScopes = v.InferOutput<typeof SavedScopes>;

function timersInOrder({ population }: Runtime, id: number): Timer[] {
  return population.byId.get(id)?.timers?.pending.sort((a, b) => a.order - b.order) ?? [];
}

/** Whether a save of this moment would bring back every wait. */
export function isResumable({ clock }: Runtime): boolean {
  return [...clock.code.pending].every((timer) => timer.origin === 'page' || timer.name !== undefined);
}

export function checkCodeTimers({ clock, population }: Runtime): void {
  const timer = [...clock.code.pending].find(({ blocksSaving }) => blocksSaving);
  if (!timer) return;
  const me = population.byId.get(timer.ownerId);
  const problem = me
    ? `"${me.kind.name}" ${me.id}: it has a pending ${timer.api}`
    : `a pending ${timer.api} of a handler`;
  throw new TickstageError(`Cannot save ${problem}, and code cannot be saved. ${SAVEABLE_TIMERS}.`, {
    code: 'unsavable',
  });
}

export function captureScopes(runtime: Runtime): SavedScopes {
  const { code } = runtime.clock;
  const saved = new Map<CodeScope, SavedScope>();
  for (const scope of code.scopes.values()) {
    const { key, streams, ended } = scope;
    saved.set(scope, { key, ...(streams && { streams }), ...(ended.length > 0 && { ended }) });
  }
  const interrupted = new Set<string>();
  const ranks = new Map<Timer, number>();
  for (const timer of code.pending) {
    const { origin, name, stepsLeft, early } = timer;
    if (typeof origin === 'string') continue;
    const record = saved.get(origin);
    if (!record || name === undefined) {
      interrupted.add(origin.label);
      continue;
    }
    if (!ranks.has(timer))
      for (const [rank, each] of timersInOrder(runtime, timer.ownerId).entries()) ranks.set(each, rank);
    record.waits ??= [];
    record.waits.push({ name, steps: Math.max(1, stepsLeft), early, rank: ranks.get(timer) ?? 0 });
  }
  return { scopes: [...saved.values()], interrupted: [...interrupted] };
}

/** Runs `start`, and gives the timers of the scopes that it opens their time left and their place in a tie. */
export function resumeScopes(runtime: Runtime, { scopes }: SavedScopes, start: () => void): void {
  const { code, timers } = runtime.clock;
  code.resume(scopes, start);
  const ranks = new Map(
    scopes.flatMap(({ key, waits = [] }) => waits.map(({ name, rank }) => [`${key} ${name}`, rank])),
  );
  const rankOf = (timer: Timer): number | undefined =>
    timer instanceof CodeTimer && timer.origin instanceof CodeScope
      ? ranks.get(`${timer.origin.key} ${timer.name}`)
      : undefined;
  for (const id of new Set(Array.from(code.pending, ({ ownerId }) => ownerId))) {
    const all = timersInOrder(runtime, id);
    const ordered = all.filter((timer) => rankOf(timer) === undefined);
    const resumed = all.flatMap((timer) =>
      rankOf(timer) === undefined ? [] : { timer, rank: rankOf(timer) as number },
    );
    for (const { timer, rank } of resumed.sort((a, b) => a.rank - b.rank)) ordered.splice(rank, 0, timer);
    for (const timer of ordered) timer.order = timers.nextOrder();
  }
}

export function warnOfInterrupted({ faults }: Runtime, { interrupted }: SavedScopes): void {
  if (interrupted.length === 0) return;
  const others = interrupted.length > 1 ? ` (and ${interrupted.length - 1} more)` : '';
  faults.warn(
    `This save was made while ${interrupted[0]}${others} waited on a timer that began after subscribing. They have ` +
      'started again without that wait. To keep it, use me.sendLater, an alarm or a state with "after".',
    'wait-dropped',
  );
}
