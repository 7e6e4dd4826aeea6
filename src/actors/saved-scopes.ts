import * as v from 'valibot';
import type { Clock } from '../clock/clock.js';
import type { CodeScope, SavedScope, SavedWait } from '../clock/code-scope.js';
import type { CodeTimers } from '../clock/code-timers.js';
import { type CodeTimer, SAVEABLE_TIMERS } from '../clock/code-timers.js';
import type { Timer } from '../clock/timer-queue.js';
import { Count, Finite } from '../state/schema.js';
import type { Faults } from './faults.js';

/** What a save keeps of streams and invoked actors, which start again on load. */
export const SavedScopes = v.object({
  scopes: v.array(
    v.object({
      key: v.string(),
      streams: v.optional(Count),
      ended: v.optional(v.array(Count)),
      waits: v.optional(
        v.array(
          v.object({
            name: v.string(),
            period: Finite,
            steps: v.optional(Count),
            early: v.optional(Finite),
            rank: v.optional(Count),
            count: v.optional(Count),
          }),
        ),
      ),
    }),
  ),
  /** The scopes that were in a wait which starting again does not bring back. */
  interrupted: v.array(v.string()),
});
export type SavedScopes = v.InferOutput<typeof SavedScopes>;

interface Owner {
  readonly id: number;
  readonly kind: { readonly name: string };
  readonly timers: { readonly pending: Timer[] } | null;
}

interface Services {
  readonly clock: Clock;
  readonly faults: Faults;
  readonly population: { readonly byId: ReadonlyMap<number, Owner> };
}

function timersInOrder(owner: Owner | undefined): Timer[] {
  return owner?.timers?.pending.sort((a, b) => a.order - b.order) ?? [];
}

/** The scopes that are in a wait, or past one, which starting them again does not bring back. */
function findInterrupted({ scopes, pending }: CodeTimers): string[] {
  const labels = new Set<string>();
  for (const timer of pending) {
    const { origin } = timer;
    if (typeof origin !== 'string' && (scopes.get(origin.key) !== origin || !origin.firstOf(timer)))
      labels.add(origin.label);
  }
  for (const { firsts, ended, label } of scopes.values()) {
    for (const { timer, stream } of firsts.values()) {
      if (timer && !pending.has(timer as CodeTimer) && !ended.includes(stream)) labels.add(label);
    }
  }
  return [...labels];
}

/** Whether a save of this moment would bring back every wait. */
export function isResumable({ clock: { code } }: Services): boolean {
  return findInterrupted(code).length === 0;
}

/** A pending timer that nothing can bring back, in words. */
export function findUnsavableTimer({ clock, population }: Services): string | undefined {
  const timer = [...clock.code.pending].find(({ blocksSaving }) => blocksSaving);
  if (!timer) return undefined;
  const me = population.byId.get(timer.ownerId);
  const problem = me
    ? `"${me.kind.name}" ${me.id}: it has a pending ${timer.api}`
    : `a pending ${timer.api} of a handler`;
  return `${problem}, and code cannot be saved. ${SAVEABLE_TIMERS}`;
}

export function captureScope(code: CodeTimers, scope: CodeScope, owner: Owner | undefined): SavedScope {
  const { key, streams, ended, firsts } = scope;
  const order = firsts.size > 0 ? timersInOrder(owner) : [];
  const waits = [...firsts].flatMap(([name, { period, timer, count }]): SavedWait[] => {
    if (!timer) return [{ name, period }];
    if (!code.pending.has(timer as CodeTimer)) return [];
    return [
      {
        name,
        period,
        steps: Math.max(1, timer.stepsLeft),
        early: timer.early,
        rank: Math.max(0, order.indexOf(timer)),
        ...(count && { count }),
      },
    ];
  });
  return {
    key,
    ...(streams && { streams }),
    ...(ended.length > 0 && { ended: [...ended] }),
    ...(waits.length > 0 && { waits }),
  };
}

export function captureScopes({ clock: { code }, population }: Services): SavedScopes {
  const ownerOf = ({ key }: CodeScope): Owner | undefined => population.byId.get(Number.parseInt(key, 10));
  const scopes = Array.from(code.scopes.values(), (scope) => captureScope(code, scope, ownerOf(scope)));
  return { scopes, interrupted: findInterrupted(code) };
}

/** Runs `start`, and gives the timers of the scopes that it opens their time left and their place in a tie. */
export function resumeScopes(runtime: Services, { scopes }: SavedScopes, start: () => void): void {
  const { code, timers } = runtime.clock;
  code.resume(scopes, start);
  const ranks = new Map<Timer | null | undefined, number | undefined>();
  for (const { key, waits = [] } of scopes)
    for (const { name, rank } of waits) ranks.set(code.scopes.get(key)?.firsts.get(name)?.timer, rank);
  const rankOf = (timer: Timer): number | undefined => ranks.get(timer);
  for (const id of new Set(Array.from(code.pending, ({ ownerId }) => ownerId))) {
    const all = timersInOrder(runtime.population.byId.get(id));
    const ordered = all.filter((timer) => rankOf(timer) === undefined);
    const resumed = all.flatMap((timer) =>
      rankOf(timer) === undefined ? [] : { timer, rank: rankOf(timer) as number },
    );
    for (const { timer, rank } of resumed.sort((a, b) => a.rank - b.rank)) ordered.splice(rank, 0, timer);
    for (const timer of ordered) timer.order = timers.nextOrder();
  }
}

export function warnOfInterrupted({ faults }: Services, { interrupted }: SavedScopes): void {
  if (interrupted.length === 0) return;
  const others = interrupted.length > 1 ? ` (and ${interrupted.length - 1} more)` : '';
  faults.warn(
    `This save was made while ${interrupted[0]}${others} waited on a timer that began after subscribing, or was past one. They have ` +
      'started again without that wait. To keep it, use me.sendLater, an alarm or a state with "after".',
    'wait-dropped',
  );
}
