import { checkEvent, onlyKeys, positive, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { ExploreOptions } from './types.js';

const LEAST_BYTES = 2 ** 20;

export type Settings = ExploreOptions & Required<Pick<ExploreOptions, 'steps' | 'seed' | 'cellSize' | 'maxBytes'>>;

function needFunction(value: unknown, what: string): void {
  if (typeof value !== 'function') throw new TickstageError(`${what} must be a function, but is ${String(value)}.`);
}

/** Checks the options, and fills in their defaults. */
export function settingsOf(makeGame: unknown, options: ExploreOptions): Settings {
  if (typeof makeGame !== 'function')
    throw new TickstageError('explore needs a function that makes a new game, such as () => createGame(…).');
  const keys = 'steps seed goals invariants key events without cellSize maxBytes resume signal onProgress';
  onlyKeys(options, keys.split(' '), 'explore');
  const { steps = 100_000, seed = 0, cellSize = 16, maxBytes = 256 * 2 ** 20, without = [], resume } = options;
  whole(steps, 'The steps of explore', 1);
  whole(seed, 'The seed of explore', Number.MIN_SAFE_INTEGER);
  positive(cellSize, 'The cellSize of explore');
  whole(maxBytes, 'The maxBytes of explore', LEAST_BYTES);
  for (const sort of ['goals', 'invariants'] as const) {
    if (typeof (options[sort] ?? {}) !== 'object')
      throw new TickstageError(`The ${sort} of explore must be functions by name, such as { won: (game) => … }.`);
    for (const [name, ask] of Object.entries(options[sort] ?? {})) needFunction(ask, `"${name}" of explore's ${sort}`);
  }
  for (const name of ['key', 'onProgress'] as const)
    if (options[name] !== undefined) needFunction(options[name], `The ${name} of explore`);
  for (const [name, given] of Object.entries(options.events ?? {})) {
    if (typeof given === 'function') continue;
    if (typeof given?.to !== 'string')
      throw new TickstageError(`"${name}" of explore's events must be a function, or { to: 'OBJECT', event }.`);
    checkEvent(given.event);
  }
  if (!Array.isArray(without)) throw new TickstageError(`explore's "without" must be a list of actions.`);
  if (resume !== undefined && typeof resume?.frontier !== 'string')
    throw new TickstageError(`explore's "resume" must be an earlier report. For the text of one, use readReport.`);
  return { ...options, steps, seed, cellSize, maxBytes };
}
