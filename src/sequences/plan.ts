import type { Untyped } from '../api/game-types.js';
import { cloneData } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { worldOf } from '../game/game.js';
import type { GameInstance } from '../game/instance/instance.js';
import { pointsOf } from '../space/path.js';
import { atStep, sortOf } from './check.js';
import type { Step } from './steps.js';
import type { Task } from './task.js';

function instanceFor(owner: GameInstance, who: unknown): GameInstance {
  const found = (typeof who === 'string' ? owner.game.named(who) : who) as GameInstance | undefined;
  if (!found) throw new TickstageError(`No instance is named "${who}".`);
  if (found.runtime !== owner.runtime) throw new TickstageError('Its instance belongs to another game.');
  return found;
}

/** Refuses a name that the game does not have, which would otherwise show only when its step is reached. */
function checkNames({ sort, value, who }: Task, owner: GameInstance): void {
  const { sprites, paths, sounds } = owner.world.assets;
  if (sort === 'play') sprites.get(value);
  if (sort === 'sound') sounds.get(value);
  if (sort === 'path' && typeof value === 'string') paths.get(value);
  if (sort === 'set' && value.sprite) sprites.get(value.sprite);
  if (sort === 'until' && value.startsWith('tag.') && who !== owner)
    throw new TickstageError('A tag goes to everybody, so it takes no "who".');
}

/** Turns checked steps into the tasks of a run. They share no data with the steps. */
export function plan(owner: GameInstance, steps: readonly Step[], id: string): Task {
  const { globals } = worldOf(owner.game);
  const taskOf = (step: Untyped, place: string): Task => {
    const sort = sortOf(step);
    if (sort === 'list' || sort === 'all' || sort === 'any') {
      const inner: unknown[] = sort === 'list' ? step : step[sort];
      return {
        sort,
        status: 'waiting',
        tasks: inner.map((each, i) => taskOf(each, `${place && `${place}.`}${i + 1}`)),
      };
    }
    return atStep(place, () => {
      const { [sort]: value, to = owner, who = to, ...options } = cloneData(step, new Map([[globals, globals]]));
      const task: Task = {
        sort,
        status: 'waiting',
        value,
        options,
        who: instanceFor(owner, who),
        ...((sort === 'tween' || sort === 'camera') && { tweenId: `sequence.${owner.id}.${id}.${place}` }),
      };
      if (sort === 'moveTo' && Array.isArray(value)) task.value = { x: value[0], y: value[1] };
      if (sort === 'path' && Array.isArray(value)) task.value = pointsOf({ name: 'points', points: value });
      checkNames(task, owner);
      if (sort === 'until' && value === `sequenceEnd.${id}` && task.who === owner)
        throw new TickstageError(
          `It waits for its own end. To follow another sequence, give it an id other than "${id}".`,
        );
      return task;
    });
  };
  return taskOf(steps, '');
}
