import type { Game } from '../api/game.js';
import { entriesOf, firstDifference } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { coreOf } from '../core/core.js';
import { type Capture, describePlace } from '../core/saves.js';

const MAX_SHOWN_CHARS = 80;

/** A place in a world in a user's words, and what two games have there. */
export interface WorldDifference {
  readonly place: string;
  readonly left: string;
  readonly right: string;
}

/** The first difference that a rule could read, apart from the order of fields. */
export function findDifference(reference: Game, other: Game): WorldDifference | undefined {
  const [ours, theirs] = [reference, other].map((game) => coreOf(game).saves.capture('hash'));
  const opened = ({ refer }: Capture, value: unknown): unknown => {
    const reference = typeof value === 'object' && value !== null && !entriesOf(value) ? refer(value) : undefined;
    // A destroyed instance's last state is in its reference, and can differ too.
    if (reference) return reference.type === 'gone' ? reference.payload : `${reference.type} ${reference.payload}`;
    return value;
  };
  const difference = firstDifference(ours.data, theirs.data, (a, b) => [opened(ours, a), opened(theirs, b)]);
  const show = (value: unknown): string =>
    typeof value === 'object' || typeof value === 'string'
      ? JSON.stringify(value).slice(0, MAX_SHOWN_CHARS)
      : String(value ?? 'unset');
  if (!difference) return undefined;
  const place = describePlace(difference.left === undefined ? theirs.data : ours.data, difference.path);
  return { place, left: show(difference.left), right: show(difference.right) };
}

/** Throws at the first difference between two runs of a game, naming its instance and field. */
export function expectSame(reference: Game, other: Game, run: string, advice: string): void {
  if (reference.hash() === other.hash()) return;
  const difference = findDifference(reference, other);
  const what = difference
    ? `${difference.place} is ${difference.left} in the unbroken run, but ${difference.right}`
    : "the order of some object's fields differs";
  throw new TickstageError(`Not deterministic in step ${reference.stepCount}: ${what} in ${run}. ${advice}`);
}
