import { EMPTY, filter, merge, type Observable, take, tap } from 'rxjs';
import { type Instance, TickstageError } from '../index.js';
import { checkCustomEvent, checkKeys, isEngineEvent, isInstance, isUnderWay } from '../utils/index.js';
import type { InkWait } from './story.js';

export const WAIT_OVER = { type: 'ink.waitOver' };
const TIMER_ID = 'ink.wait';
/** The engine's other events go only to instances that handle them, so a wait could miss them. */
const AWAITABLE = /^(arrived|pathEnd|animationEnd|destroy|(tag|alarm|tweenEnd|sequenceEnd)\.[^*]+)$/;
/** The ends of what runs only while its instance does. */
const RUNNING = /^(arrived|pathEnd|animationEnd|(alarm|tweenEnd|sequenceEnd)\..+)$/;

/** Refuses a wait that could never end, which would leave the player with a story that just stops. */
export function checkWait(command: string, wait: object): InkWait {
  const owner = `The wait of command "${command}"`;
  checkKeys(wait, ['until', 'from'], owner);
  const { until, from } = wait as InkWait;
  const refuse = (problem: string): never => {
    throw new TickstageError(`Command "${command}" ${problem}`);
  };
  if ('from' in wait && !isInstance(from))
    refuse(`must wait for an event from an instance, but its "from" is ${JSON.stringify(from)}.`);
  if (typeof until !== 'string' || until === '') {
    if (Number.isFinite(until) && (until as number) >= 0) return { until, from };
    return refuse(`must wait until a number of steps or an event, but its "until" is ${String(until) || '""'}.`);
  }
  if (AWAITABLE.test(until)) {
    if (!from && !until.startsWith('tag.')) refuse(`waits until "${until}", and must say in "from" who gets that.`);
  } else if (isEngineEvent(until) || /^(tag|alarm|tweenEnd|sequenceEnd)$|\*/.test(until)) {
    refuse(
      `cannot wait until "${until}". It can wait for arrived, pathEnd, animationEnd, destroy, alarm.NAME, ` +
        'tweenEnd.ID, sequenceEnd.ID, tag.NAME, or an event that you send.',
    );
  } else checkCustomEvent(until, owner);
  return { until, from };
}

export function endWaitIn(me: Instance, steps: number): void {
  me.sendLater(WAIT_OVER, steps, 'steps', { id: TIMER_ID });
}

/** A story that is deactivated, or stored with its room, gets no events, so a timer ends its wait when it is back. */
export function endWait(me: Instance): void {
  if (me.active) me.send(WAIT_OVER);
  else endWaitIn(me, 1);
}

export function cancelWaitTimer(me: Instance): void {
  me.cancel(TIMER_ID);
}

/** Whether the event says that the move, path or tween which would have given `until` is over. */
function callsOff(until: string, type: string): boolean {
  const awaitedEnd = until === 'arrived' ? 'moveEnd' : until;
  return RUNNING.test(until) && type.replace(/^(move|path|tween|sequence)(Cancelled|Replaced)/, '$1End') === awaitedEnd;
}

/** Whether the event will not come while the story runs: its instance stands still, or its sequence is already over. */
function isHeldUp(me: Instance, from: Instance, until: string): boolean {
  if (!me.active || !from.exists) return false;
  if (until.startsWith('sequenceEnd.') && !isUnderWay(from, until)) return true;
  return !from.active || from.faulted || (until === 'arrived' && from.destination?.blocked === true);
}

/** Listens for what the story is waiting for. It follows from the wait alone, so it can start again after a load. */
export function awaited(me: Instance, wait: InkWait | null): Observable<unknown> {
  const { until, from = me } = wait ?? {};
  if (typeof until !== 'string') return EMPTY;
  const heard: Observable<unknown> = until.startsWith('tag.')
    ? me.game.tag$(until.slice('tag.'.length))
    : from.events$.pipe(
        tap({
          // A step later, so that the story does not run on inside the code that has taken over.
          next: ({ type }) => type !== until && callsOff(until, type) && isWaiting(me) && endWaitIn(me, 1),
          complete: () => endWaitIn(me, 1),
        }),
        filter(({ type }) => type === until),
      );
  const heldUp = RUNNING.test(until) ? me.game.phase$('endStep').pipe(filter(() => isHeldUp(me, from, until))) : EMPTY;
  return merge(heard, heldUp).pipe(
    take(1),
    // After a `goto`, the commands of the new place run while the old wait is still listening.
    tap(() => isWaiting(me) && endWait(me)),
  );
}

function isWaiting(me: Instance): boolean {
  return me.vars.wait !== null;
}
