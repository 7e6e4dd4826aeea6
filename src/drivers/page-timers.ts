import { Call } from '../clock/call-later.js';
import type { Core } from '../core/core.js';

/** Takes the page's timers out of the world's time. Returns the code that puts them back with the time they had left. */
export function holdPageTimers({ clock, time: { scheduler }, runtime }: Core): () => void {
  const { pending } = clock.code;
  const pageTicks = scheduler.ticks + scheduler.pageLead;
  const held = [...pending].filter(({ origin }) => origin === 'page').map((timer) => ({ timer, track: timer.track }));
  for (const { timer } of held) {
    if (timer instanceof Call) timer.release();
    timer.hold();
    pending.delete(timer);
  }
  return () => {
    // The page's operators compare one `now()` with another only while they wait.
    if (held.some(({ timer }) => !(timer instanceof Call))) scheduler.pageLead = pageTicks - scheduler.ticks;
    for (const { timer, track } of held) {
      pending.add(timer);
      if (timer instanceof Call && timer.ownerId > 0) {
        const timers = runtime.population.byId.get(timer.ownerId)?.ownTimers('callLater');
        if (!timers) timer.subscriber.complete();
        else {
          timer.owner = timers;
          timers.add(timer);
        }
      } else if (track) timer.run(track);
    }
  };
}
