import { Entity } from '../actors/entity.js';
import { isEngineEvent } from '../actors/event-names.js';
import type { Fields, Untyped } from '../api/game-types.js';
import { TWEENABLE } from '../api/instance.js';
import { checkEvent, colour, finite, notNegative, oneOf, onlyKeys, positive, text } from '../base/checks.js';
import { entriesOf, isPlainObject } from '../base/data.js';
import { messageOf, suggest, TickstageError } from '../base/errors.js';
import { TIME_UNITS } from '../clock/duration.js';
import { nameOfTarget, targetsIn } from '../features/tweens/index.js';
import { EASES } from '../space/easing.js';
import { definePath, pointsOf } from '../space/path.js';
import { checkCustomEvent } from '../utils/checks.js';
import type { Sort } from './task.js';

const TIMED = ['over', 'units', 'ease', 'shortest'];
const AWAITABLE = /^(arrived|pathEnd|animationEnd|destroy|(tag|alarm|tweenEnd|sequenceEnd)\.[^*]+)$/;

function refuse(problem: string): never {
  throw new TickstageError(problem);
}

function checkFields(fields: Fields, allowed: readonly string[], what: string): void {
  onlyKeys(fields, allowed, what);
  if (fields.vars !== undefined && !isPlainObject(fields.vars)) refuse(`The vars of ${what} must be a plain object.`);
  for (const key of [...TWEENABLE, 'zoom']) if (key in fields) finite(fields[key], `"${key}"`);
  if ('tint' in fields) colour(fields.tint, '"tint"');
  if ('zoom' in fields) positive(fields.zoom, '"zoom"');
}

function checkTween(targets: Fields, { over, ease = 'linear' }: Fields, allowed: readonly string[]): void {
  checkFields(targets, allowed, 'The tween');
  for (const target of targetsIn(targets.vars ?? {})) finite(target.to, `"${nameOfTarget(target)}"`);
  notNegative(over, '"over", the time that it takes,');
  oneOf(ease, EASES, 'The ease');
}

function checkUntil(type: string): void {
  if (AWAITABLE.test(text(type, '"until"'))) return;
  if (isEngineEvent(type) || /^(tag|alarm|tweenEnd|sequenceEnd)$|\*/.test(type)) {
    refuse(
      `It cannot wait until "${type}". It can wait for arrived, pathEnd, animationEnd, destroy, alarm.NAME, ` +
        'tweenEnd.ID, sequenceEnd.ID, tag.NAME, or an event that you send.',
    );
  }
  checkCustomEvent(type, 'It');
}

function checkList(steps: unknown): void {
  if (!Array.isArray(steps) || steps.length === 0) refuse('It needs a list of at least one step.');
}

/** For each sort of step: the other keys that it takes, and the check of its values. */
const SORTS: Record<Exclude<Sort, 'list'>, [keys: string[], check: (value: Untyped, step: Fields) => unknown]> = {
  moveTo: [
    ['speed', 'who'],
    (goal, { speed }) => [
      finite(goal?.x ?? goal?.[0], 'The x'),
      finite(goal?.y ?? goal?.[1], 'The y'),
      positive(speed, '"speed"'),
    ],
  ],
  path: [
    ['speed', 'relative', 'who'],
    (path, { speed }) => {
      if (Array.isArray(path)) pointsOf(definePath({ name: 'points', points: path }));
      else text(path, 'The name of the path');
      if (finite(speed, '"speed"') === 0) refuse('At a "speed" of 0 it would never end.');
    },
  ],
  tween: [[...TIMED, 'who'], (targets, step) => checkTween(targets, step, [...TWEENABLE, 'vars'])],
  camera: [TIMED, (targets, step) => checkTween(targets, step, ['x', 'y', 'zoom', 'angle'])],
  play: [['who'], (sprite) => text(sprite, 'The sprite')],
  wait: [['units'], (period) => notNegative(period, 'The time to wait')],
  until: [['who'], checkUntil],
  set: [
    ['who'],
    (fields) => checkFields(fields, [...TWEENABLE, 'visible', 'sprite', 'layer', 'blend', 'vars'], '"set"'),
  ],
  send: [['to'], checkEvent],
  broadcast: [['args'], (tag) => text(tag, 'The tag').startsWith('tag.') && refuse('Give the tag without "tag.".')],
  sound: [[], (sound) => text(sound, 'The sound')],
  all: [[], (steps) => Array.isArray(steps) || checkList(steps)],
  any: [[], checkList],
};

function holdsCode(value: unknown, seen = new Set<unknown>()): boolean {
  if (seen.has(value)) return false;
  seen.add(value);
  return typeof value === 'function' || (entriesOf(value) ?? []).some(([, item]) => holdsCode(item, seen));
}

export function sortOf(step: unknown): Sort {
  if (Array.isArray(step)) return 'list';
  const names = Object.keys(SORTS);
  if (typeof step === 'function')
    refuse('It is a function, which no save can hold. Use { send }, and handle that event.');
  if (!isPlainObject(step)) refuse(`It must be an object such as { wait: 30 }, but is ${String(step)}.`);
  const [sort, second] = Object.keys(step).filter((key) => names.includes(key));
  if (second) refuse(`It has both "${sort}" and "${second}". Make them two steps, inside { all } if they go together.`);
  const [first = ''] = Object.keys(step);
  return (sort as Sort) ?? refuse(`There is no step "${first}".${suggest(first, names)}`);
}

/** Puts the step's place, as in `2.1`, before whatever `work` throws. */
export function atStep<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new TickstageError(`Step ${place} of the sequence is wrong. ${messageOf(cause)}`, { cause });
  }
}

function checkStep(step: Untyped): readonly unknown[] {
  const sort = sortOf(step);
  if (sort === 'list') return step;
  const [keys, check] = SORTS[sort];
  onlyKeys(step, [sort, ...keys], `"${sort}"`);
  check(step[sort], step);
  if (step.units !== undefined) oneOf(step.units, TIME_UNITS, '"units"');
  for (const key of ['who', 'to']) {
    if (key in step && typeof step[key] !== 'string' && !(step[key] instanceof Entity))
      refuse(`"${key}" must be an instance or the name of one, but is ${String(step[key])}.`);
  }
  if (sort === 'all' || sort === 'any') return step[sort];
  return holdsCode(step) ? refuse('It holds a function, which no save can hold.') : [];
}

/** Refuses all that can be known to be wrong without a game. */
export function checkSteps(steps: unknown, above = ''): void {
  if (!Array.isArray(steps)) refuse(`A sequence is a list of steps, such as [{ wait: 30 }], but got ${String(steps)}.`);
  for (const [index, step] of steps.entries()) {
    const place = `${above}${index + 1}`;
    checkSteps(
      atStep(place, () => checkStep(step)),
      `${place}.`,
    );
  }
}
