import { suggest, TickstageError } from './errors.js';

function shown(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

function refuse(what: string, wanted: string, value: unknown): never {
  throw new TickstageError(`${what} must be ${wanted}, but is ${shown(value)}.`);
}

export function finite(value: number, what: string): number {
  return Number.isFinite(value) ? value : refuse(what, 'a finite number', value);
}

/** Any number but NaN. */
export function numeric(value: number, what: string): number {
  return typeof value === 'number' && !Number.isNaN(value) ? value : refuse(what, 'a number', value);
}

/** A name or id that may be left out. A number, such as an instance's id, counts as its digits. */
export function label(value: string | undefined, what: string): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : refuse(what, 'a string', value);
}

export function positive(value: number, what: string): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(what, 'a number above 0', value);
}

export function notNegative(value: number, what: string): number {
  return Number.isFinite(value) && value >= 0 ? value : refuse(what, 'a finite number, 0 or more', value);
}

export function whole(value: number, what: string, least = 0): number {
  return Number.isSafeInteger(value) && value >= least
    ? value
    : refuse(what, `a whole number, ${least} or more`, value);
}

export function text(value: string, what: string): string {
  return typeof value === 'string' && value !== '' ? value : refuse(what, 'a string that is not empty', value);
}

export function colour(value: number, what: string): number {
  return (value & 0xffffff) === value ? value : refuse(what, 'a colour written as the number 0xRRGGBB', value);
}

export function checkEvent<E extends { type: string }>(event: E): E {
  if (typeof event?.type === 'string') return event;
  throw new TickstageError(
    `An event is an object with a type, such as { type: 'hit' }, but got ${event instanceof Object ? 'one without' : String(event)}.`,
  );
}

export function oneOf<T extends string>(value: T, allowed: readonly T[], what: string): T {
  if (allowed.includes(value)) return value;
  throw new TickstageError(`${what} cannot be "${value}".${suggest(value, allowed)}`);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function onlyKeys(options: object, allowed: readonly string[], what: string): void {
  if (typeof options !== 'object' || options === null) {
    throw new TickstageError(`${what} needs an object of options, but got ${String(options)}.`);
  }
  for (const key of Object.keys(options)) {
    if (!allowed.includes(key)) throw new TickstageError(`${what} has no option "${key}".${suggest(key, allowed)}`);
  }
}

/** Gives an object a field that looks plain, and passes each value that it is given through `check`. */
export function checkedField<T>(owner: object, key: string, first: T, check: (value: T) => T): void {
  let held = check(first);
  const set = (value: T): void => {
    held = check(value);
  };
  Object.defineProperty(owner, key, { enumerable: true, get: () => held, set });
}
