import { Call } from '../clock/call-later.js';
import type { CodeTimer } from '../clock/code-timers.js';
import type { Core } from '../core/core.js';

/** Takes the page's timers out of the world's time. Returns the code that puts them back with the time they had left. */
export function holdPageTimers(core: Core): () => void {
  const { scheduler } = core.time;
  const pageTicks = scheduler.ticks + scheduler.pageLead;
  const timers = [...core.clock.code.pending].filter(({ origin }) => origin === 'page');
  const release = holdTimers(core, timers);
  return () => {
    // The page's operators compare one `now()` with another only while they wait.
    if (timers.some((timer) => !(timer instanceof Call))) scheduler.pageLead = pageTicks - scheduler.ticks;
    release();
  };
}

/** The same for any timers that run code. One whose instance is gone by then completes. */
export function holdTimers(
  { clock, runtime }: Core,
  timers: readonly CodeTimer[],
): (keeps?: (timer: CodeTimer) => boolean) => void {
  const { pending } = clock.code;
  const held = timers.map((timer) => ({ timer, track: timer.track }));
  for (const { timer } of held) {
    if (timer instanceof Call) timer.release();
    timer.hold();
    pending.delete(timer);
  }
  return (keeps = () => true) => {
    for (const { timer, track } of held) {
      if (!keeps(timer)) continue;
      pending.add(timer);
      if (timer instanceof Call && timer.ownerId > 0) {
        const owner = runtime.population.byId.get(timer.ownerId)?.ownTimers('callLater');
        if (!owner) timer.subscriber.complete();
        else {
          timer.owner = owner;
          owner.add(timer);
        }
      } else if (track) timer.run(track);
    }
  };
}
