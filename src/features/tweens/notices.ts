import type { LiveInstance } from '../../actors/contracts.js';

/**
 * Tells an instance that its move, path or tween will not end as planned. `type` is as in `moveCancelled`.
 * `events$` hears at once, even in mid-transition, so that a wait which begins later does not take it for its own.
 */
export function tellStopped(me: LiveInstance, type: string, fields?: object): void {
  const event = { type, ...fields };
  if (!me.receivesEvents) {
    if (me.kind.mayHandle(type)) me.sendLater(event, 1, 'steps');
    return;
  }
  me.observers?.events.next(event);
  me.runtime.dispatcher.deliver(me, event, false, true);
}

/**
 * One transition may call a move off and start the next. The state that it enters must not hear that as the end of
 * its own move, so what still waits in the inbox becomes `moveReplaced`.
 */
export function noteStarted({ inbox }: LiveInstance, sort: string, suffix = ''): void {
  inbox?.forEach((queued, index) => {
    if (queued.event.type === `${sort}Cancelled${suffix}`)
      inbox[index] = { ...queued, event: { ...queued.event, type: `${sort}Replaced${suffix}` } };
  });
}
