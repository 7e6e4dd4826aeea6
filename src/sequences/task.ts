import type { Untyped } from '../api/game-types.js';
import type { GameInstance } from '../game/instance/instance.js';

export type Sort =
  | 'moveTo'
  | 'path'
  | 'tween'
  | 'camera'
  | 'play'
  | 'wait'
  | 'until'
  | 'set'
  | 'send'
  | 'broadcast'
  | 'sound'
  | 'all'
  | 'any'
  | 'list';

/** A step of a running sequence. It is plain data, and part of the save format. */
export interface Task {
  readonly sort: Sort;
  status: 'waiting' | 'running' | 'done';
  /** What the step holds under the key of its sort. */
  value?: Untyped;
  /** Its other keys. */
  readonly options?: Untyped;
  /** Undefined after a patch has removed its object. */
  readonly who?: GameInstance;
  /** Of `all`, `any` and a list. */
  readonly tasks?: Task[];
  /** Of a `wait`. */
  stepsLeft?: number;
  /** The id of the tween that it starts. */
  readonly tweenId?: string;
}

/** A running sequence. */
export interface Run {
  readonly id: string;
  readonly owner: GameInstance | undefined;
  readonly root: Task;
  /** The `sessionId` of the actor that has invoked it. */
  readonly invoker?: string;
}

export function leavesOf(task: Task): Task[] {
  return task.tasks ? task.tasks.flatMap(leavesOf) : [task];
}
