import type { SavedScope } from '../clock/code-scope.js';
import { captureScope } from './saved-scopes.js';
import type { SavedTimers } from './saved-timers.js';
import { captureTimer, captureTimers } from './saved-timers.js';
import { DataTimer } from './timers.js';
import type { ActorTree, SavedChart, SavedChild } from './xstate/saved-chart.js';
import { ChartCapturer } from './xstate/saved-chart.js';
import type { SavedTimerOwner } from './xstate/saved-delays.js';

/** What a fault stops, kept as data so that a load can start it again. */
export interface BeforeFault {
  /** The event that it failed on. */
  event: string;
  timers: SavedTimers;
  scopes?: SavedScope[];
  chart?: Pick<SavedChart, 'children' | 'strays' | 'statesBefore'>;
}

/** These events come once and have no payload, so a load can send one again to a state that waits for it. */
const END_EVENT = /^(animationEnd|pathEnd|arrived|tweenEnd\..*)$/;

export function captureBeforeFault(
  me: SavedTimerOwner & { readonly chart: ActorTree | null },
  event: string,
): BeforeFault {
  const timers = captureTimers(me, true);
  const { firing } = me.runtime.clock.timers;
  // The timer that it failed on fires again, unless its handler had set it anew.
  if (firing instanceof DataTimer && firing.ownerId === me.id && !me.timers?.find(firing.key)) {
    timers.push(captureTimer(me, firing, true));
  }
  if (END_EVENT.test(event)) timers.push({ kind: 'send', event: { type: event }, steps: 1 });
  const { code } = me.runtime.clock;
  const keys = [...Array.from(me.chart?.offspring ?? [], ({ sessionId }) => sessionId), String(me.id)];
  const scopes = keys.flatMap((key) => code.scopes.get(key) ?? []).map((scope) => captureScope(code, scope, me));
  if (!me.chart || !me.kind.hasMachine) return { event, timers, scopes };
  const { states, children, strays } = new ChartCapturer(me, true, () => {}).capture(me.chart, true);
  // Inline logic cannot be restored. If the fault came from a child's end, leaving it out makes it start anew.
  const restarts = ({ id, src }: SavedChild): boolean =>
    src !== '' && event !== `xstate.done.actor.${id}` && event !== `xstate.error.actor.${id}`;
  return {
    event,
    timers,
    scopes,
    chart: { statesBefore: states, children: children?.filter(restarts), strays: strays?.filter(restarts) },
  };
}
