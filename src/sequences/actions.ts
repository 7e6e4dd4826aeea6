import type { Game } from '../api/game.js';
import type { AnyInstance } from '../api/instance.js';
import { firstDifference } from '../base/data.js';
import { stepsCovering } from '../clock/duration.js';
import { endOf } from '../draw/animation.js';
import { type Goal, pathOf } from '../features/motion/index.js';
import { objectAt, type Tween, targetsIn } from '../features/tweens/index.js';
import type { GameInstance } from '../game/instance/instance.js';
import { isUnderWay } from '../utils/under-way.js';
import type { Sort, Task } from './task.js';

/** What one sort of step does. One without `isOver` takes no time. */
export interface Action {
  start?(me: GameInstance, task: Task): void;
  isOver?(me: GameInstance, task: Task): boolean;
  /** Ends what it has started, if that is still going on. */
  stop?(me: GameInstance, task: Task): void;
  /** Leaves the world as the step would have. It comes before `stop`, whose handlers must see the result. */
  skip?(me: GameInstance, task: Task, hasStarted: boolean): void;
}

function underWay(me: GameInstance, end: string): boolean | undefined {
  return isUnderWay(me as unknown as AnyInstance, end);
}

function isOnMove({ journey }: GameInstance, { value, options }: Task): boolean {
  const goal = journey as Goal | null;
  return goal !== null && goal.x === value.x && goal.y === value.y && goal.speed === options.speed;
}

function routeOf({ value }: Task): Parameters<typeof pathOf>[1] {
  return typeof value === 'string' ? { name: value } : { name: '', points: value };
}

function isOnPath({ journey }: GameInstance, task: Task): boolean {
  if (!journey || !('name' in journey) || journey.end !== 'stop' || journey.speed !== task.options.speed) return false;
  const { name, points } = routeOf(task);
  return journey.name === name && !firstDifference(journey.points, points);
}

function assign(me: GameInstance, { value: { vars, ...fields } }: Task): void {
  if (vars) Object.assign(me.vars, me.kind.completeVars?.(vars, me.vars) ?? vars);
  Object.assign(me, fields);
}

function cameraOf(me: GameInstance): Game['camera'] & { tweens: Tween[] | null } {
  return me.game.camera as never;
}

function tweening(
  holderOf: (me: GameInstance) => Pick<GameInstance, 'tween' | 'cancel' | 'tweens'>,
  skip: Action['skip'],
): Action {
  return {
    start(me, { value, options: { over, units = 'steps', ...options }, tweenId }) {
      holderOf(me).tween(value, over, units, { ...options, id: tweenId });
    },
    isOver: (me, { tweenId }) => !holderOf(me).tweens?.some(({ id }) => id === tweenId),
    stop: (me, { tweenId }) => holderOf(me).cancel(tweenId as string),
    skip,
  };
}

function instant(start: (me: GameInstance, task: Task) => void): Action {
  return { start, skip: start };
}

export const ACTIONS: Partial<Record<Sort, Action>> = {
  moveTo: {
    start(me, task) {
      // It may be an instance, which moves on.
      task.value = { x: task.value.x, y: task.value.y };
      me.moveTo(task.value.x, task.value.y, task.options.speed);
    },
    isOver: (me, task) => !isOnMove(me, task) || !underWay(me, 'arrived'),
    stop(me, task) {
      if (isOnMove(me, task)) me.speed = 0;
    },
    skip(me, { value: { x, y } }) {
      const { blockedBy } = me.kind.defaults;
      const blocked = blockedBy && me.moveAndCollide(x - me.x, y - me.y, blockedBy);
      me.teleport(blocked?.x || blocked?.y ? me.x : x, blocked?.x || blocked?.y ? me.y : y);
    },
  },
  path: {
    start: (me, { value, options }) => me.startPath(value, options.speed, { relative: options.relative }),
    isOver: (me, task) => !isOnPath(me, task),
    stop: (me, task) => isOnPath(me, task) && me.endPath(),
    skip(me, task, hasStarted) {
      const { speed, relative } = task.options;
      const path = pathOf(me.world.assets, routeOf(task));
      const [first, last] = (speed < 0 ? [path.length, 0] : [0, path.length]).map((at) => path.pointAt(at));
      const { offsetX = relative ? me.x - first.x : 0, offsetY = relative ? me.y - first.y : 0 } = Object(
        hasStarted && me.journey,
      );
      me.teleport(last.x + offsetX, last.y + offsetY);
    },
  },
  tween: tweening(
    (me) => me,
    (me, { value: { vars = {}, ...fields } }) => {
      for (const { within, key, to } of targetsIn(vars)) Object.assign(objectAt(me.vars, within) ?? {}, { [key]: to });
      Object.assign(me, fields);
    },
  ),
  camera: tweening(cameraOf as never, (me, { value }) => {
    const camera = Object.assign(cameraOf(me), value);
    camera.teleport(camera.x, camera.y);
  }),
  play: {
    start: (me, { value }) => me.play(value, { loop: false }),
    isOver: (me, { value }) => me.sprite !== value || me.loops || !underWay(me, 'animationEnd'),
    skip(me, { value }) {
      me.play(value, { loop: false });
      me.imageIndex = me.shown && me.imageSpeed >= 0 ? Math.floor(endOf(me.shown)) : 0;
      me.finished = true;
    },
  },
  wait: {
    start(me, task) {
      const { value, options } = task;
      task.stepsLeft = value && stepsCovering(me.runtime.clock.microticks(value, options.units ?? 'steps'));
    },
    isOver: (_, { stepsLeft }) => stepsLeft === 0,
  },
  // An event that is sent or broadcast marks it as done from outside.
  until: { isOver: (me, { value }) => underWay(me, value) === false },
  set: instant(assign),
  send: instant((me, { value }) => me.send(value)),
  broadcast: instant((me, { value, options }) => me.game.broadcast(value, me as never, options.args)),
  sound: { start: (me, { value }) => void me.game.audio.play(value) },
};

/** Whether the step cannot go on because of its instance: that is gone, or stands still and the step needs it to run. */
export function isAbandoned({ sort, value, who }: Task): boolean {
  if (!who?.exists) return true;
  const needsItToRun = sort !== 'set' && (sort !== 'until' || underWay(who, value) !== undefined);
  return needsItToRun && !who.receivesEvents;
}
