import { filter, Subscription } from 'rxjs';
import type { AnyInstance } from '../api/instance.js';
import { isUnderWay } from '../utils/under-way.js';
import { leavesOf, type Run, type Task } from './task.js';

/**
 * An event ends each wait for it that is running. If there is none, it ends the next one to come, because an answer
 * may arrive before its wait begins. That is not needed for the end of a move or the like, which can be seen.
 */
function hear(waits: readonly Task[]): void {
  const running = waits.filter(({ status }) => status === 'running');
  const next = waits.find(({ status }) => status === 'waiting');
  const keeps =
    next && running.length === 0 && isUnderWay(next.who as unknown as AnyInstance, next.value) === undefined;
  for (const task of keeps ? [next] : running) task.status = 'done';
}

/** Subscribes to all that a run's `until` steps wait for. It follows from the run alone, so a load starts it anew. */
export function listen({ root }: Run): Subscription | undefined {
  const waits = leavesOf(root).filter(({ sort, status }) => sort === 'until' && status !== 'done');
  if (waits.length === 0) return undefined;
  const subscription = new Subscription();
  for (const task of waits) {
    const { who, value: type } = task;
    const alike = waits.filter((each) => each.who === who && each.value === type);
    if (!who || alike[0] !== task) continue;
    const heard = type.startsWith('tag.')
      ? who.game.tag$(type.slice('tag.'.length))
      : who.events$.pipe(filter((event) => event.type === type));
    subscription.add((heard as typeof who.events$).subscribe(() => hear(alike)));
  }
  return subscription;
}
