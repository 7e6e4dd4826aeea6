import { TickstageError } from '../index.js';
import { checkFinite, isPlainObject, suggest } from '../utils/index.js';
import type { Script } from './script.js';
import type { InkStoryOptions, InkWait } from './story.js';
import { checkWait } from './waits.js';

export type Commands = NonNullable<InkStoryOptions['commands']>;

const letters = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Refuses an EXTERNAL that nothing implements. Spare commands are fine, since stories may share them. */
export function checkCommands(script: Script, commands: Commands): void {
  const names = Object.keys(commands);
  for (const name of names) {
    if (typeof commands[name] !== 'function')
      throw new TickstageError(`Command "${name}" of story "${script.name}" must be a function.`);
  }
  const externals = script.externals();
  const spare = names.filter((name) => !externals.includes(name));
  for (const external of externals.filter((each) => !names.includes(each))) {
    // A `playSound` that was meant for `play_sound` is refused, or the ink function of that name would run unnoticed.
    if (script.has(external) && !spare.some((name) => letters(name) === letters(external))) continue;
    throw new TickstageError(
      `Story "${script.name}" calls the EXTERNAL "${external}", but has no such command.${suggest(external, spare)}`,
    );
  }
}

/** What a command's result means: a value for ink, a wait, or nothing. */
export function outcomeOf(command: string, result: unknown): { value?: number | string | boolean; wait?: InkWait } {
  if (typeof result === 'number') return { value: checkFinite(result, `The result of command "${command}"`) };
  if (typeof result === 'string' || typeof result === 'boolean') return { value: result };
  if (result instanceof Promise) {
    throw new TickstageError(
      `Command "${command}" returned a promise, which cannot be saved. Return { until: 'tag.NAME' }, and broadcast ` +
        'NAME when the work is done.',
    );
  }
  return isPlainObject(result) ? { wait: checkWait(command, result) } : {};
}
