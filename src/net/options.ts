import { onlyKeys, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import { checkAllowed } from './events.js';
import { LIMITS } from './protocol.js';
import type { MatchOptions } from './types.js';

export type Settings = Required<Omit<MatchOptions, 'player' | 'key'>> & {
  key: string;
  seat: number | 'any' | 'spectator';
};

const NAMES = ['transport', 'player', 'inputDelay', 'maxRollback', 'allow', 'startWith', 'pointer', 'key'];
/** Without those that are easily taken for another. Each stands for five bits. */
const LETTERS = '0123456789abcdefghjkmnpqrstvwxyz';

/** Text that nobody can guess. */
export function secret(length: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => LETTERS[byte % LETTERS.length]).join('');
}

function between(value: number, name: string, least: number, most: number): number {
  if (whole(value, `The ${name} of createMatch`, least) <= most) return value;
  throw new TickstageError(`The ${name} of createMatch may be at most ${most}, but is ${value}.`);
}

export function settingsOf(core: Core, options: MatchOptions): Settings {
  onlyKeys(options, NAMES, 'createMatch');
  const { transport, player, inputDelay = 2, allow = {}, startWith = core.playerCount, pointer = true } = options;
  const halfSecond = Math.min(LIMITS.maxRollback, Math.ceil(core.clock.stepsPerSecond / 2));
  const { maxRollback = halfSecond } = options;
  const key = options.key ?? secret(26);
  if (transport instanceof Promise) throw new TickstageError('The transport of createMatch is a promise: await it.');
  if (typeof transport?.send !== 'function' || typeof transport.received$?.subscribe !== 'function')
    throw new TickstageError('createMatch needs a "transport": an object with send(bytes) and received$.');
  if (typeof key !== 'string' || key.length < 16 || key.length > 100)
    throw new TickstageError('The key of createMatch must be that of an earlier match: 16 to 100 characters.');
  return {
    transport,
    seat: player === 'spectator' ? player : (core.checkPlayer(player) ?? 'any'),
    inputDelay: between(inputDelay, 'inputDelay', 0, LIMITS.inputDelay),
    maxRollback: between(maxRollback, 'maxRollback', 1, LIMITS.maxRollback),
    allow: checkAllowed(allow),
    startWith: between(startWith, 'startWith', 1, core.playerCount),
    pointer,
    key,
  };
}
