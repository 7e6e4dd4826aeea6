import type { GameInstance } from '../game/instance/instance.js';
import { ACTIONS, isAbandoned } from './actions.js';
import { leavesOf, type Task } from './task.js';

/** Ends what a task has started, and leaves the rest of it undone. */
export function stop(task: Task): void {
  const wasRunning = task.status === 'running';
  task.status = 'done';
  for (const each of task.tasks ?? []) stop(each);
  if (wasRunning && task.who?.exists) ACTIONS[task.sort]?.stop?.(task.who, task);
}

/**
 * Starts and ends all that is due, and returns whether the task is done. A step may run handlers, which may end the
 * sequence or its instance, so `goesOn` is asked before each.
 */
export function advance(task: Task, goesOn: () => boolean): boolean {
  if (task.status === 'done') return true;
  if (!goesOn()) return false;
  const isNew = task.status === 'waiting';
  task.status = 'running';
  const isOver = task.tasks ? advanceGroup(task.sort, task.tasks, goesOn) : advanceStep(task, isNew);
  if (isOver) stop(task);
  return isOver;
}

function advanceGroup(sort: Task['sort'], tasks: Task[], goesOn: () => boolean): boolean {
  if (sort === 'list') return tasks.every((each) => advance(each, goesOn));
  const done = tasks.map((each) => advance(each, goesOn));
  return sort === 'all' ? !done.includes(false) : done.includes(true);
}

function advanceStep(task: Task, isNew: boolean): boolean {
  if (isAbandoned(task)) return true;
  const [me, action] = [task.who as GameInstance, ACTIONS[task.sort]];
  if (isNew) action?.start?.(me, task);
  return action?.isOver?.(me, task) ?? true;
}

export function countDown(task: Task): void {
  if (task.status !== 'running') return;
  if (task.stepsLeft) task.stepsLeft--;
  if (task.tasks) for (const each of task.tasks) countDown(each);
}

/** Does at once all that is left. Of `any`, that is its first step. */
export function skipTask(task: Task, goesOn: () => boolean): void {
  if (task.status === 'done' || !goesOn()) return;
  if (task.tasks) {
    for (const each of task.sort === 'any' ? task.tasks.slice(0, 1) : task.tasks) skipTask(each, goesOn);
  } else if (!isAbandoned(task)) {
    const [me, action] = [task.who as GameInstance, ACTIONS[task.sort]];
    const hasStarted = task.status === 'running';
    // One that has started may be over, or be the very step whose handler skips the sequence.
    if (!hasStarted || action?.isOver?.(me, task) === false) action?.skip?.(me, task, hasStarted);
  }
  stop(task);
}

/** In words, the steps that are running. */
export function describe(root: Task, owner: GameInstance): string[] {
  const running = leavesOf(root).filter(({ status }) => status === 'running');
  return running.map(({ sort, value, who, stepsLeft }) => {
    const what =
      sort === 'moveTo'
        ? `${value.x}, ${value.y}`
        : Array.isArray(value)
          ? `of ${value.length} points`
          : typeof value === 'object'
            ? Object.keys({ ...value, ...value.vars })
                .filter((key) => key !== 'vars')
                .join(', ')
            : value;
    const by = who && who !== owner ? ` (${who.name ?? `${who.kind.name} ${who.id}`})` : '';
    return sort === 'wait' ? `wait ${stepsLeft} more steps` : `${sort} ${what}${by}`;
  });
}
