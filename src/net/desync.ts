import type { Game } from '../api/game.js';
import { TickstageError } from '../base/errors.js';
import { coreOf } from '../core/core.js';
import { findDifference, type WorldDifference } from '../drivers/expect-same.js';
import type { Side } from './protocol.js';
import { objectsWithStreams } from './stream-trial.js';

/** One of the two machines of a desync. */
export interface DesyncSide {
  /** A player's number, or what else it is. */
  readonly who: number | 'spectator' | 'referee';
  /** What it has in the `field`, as text. */
  readonly value: string | undefined;
  /** For `replay`: its last seconds up to that step, with its own hashes. Undefined if it gave none. */
  readonly recording: string | undefined;
}

function compareSaves(game: Game, saves: readonly (string | undefined)[]): WorldDifference | undefined {
  const forks: Game[] = [];
  try {
    for (const save of saves) {
      const fork = game.fork();
      forks.push(fork);
      fork.errors$.subscribe();
      coreOf(fork).saves.load(save as string, 'exact');
    }
    return findDifference(forks[0], forks[1]);
  } catch {
    // A side gave no save, or one that does not load. The step is still worth telling.
    return undefined;
  } finally {
    for (const fork of forks) fork.dispose();
  }
}

function adviceFor(game: Game, step: number): string {
  if (step === 0) return ' Make the game in the same way on every machine, with the same seed.';
  const names = objectsWithStreams(coreOf(game)).map((name) => `"${name}"`);
  const streams = names.length > 0 ? `an operator such as take in the streams of ${names.join(' or ')}, ` : '';
  return (
    ` Look for Math.random, a wall clock, ${streams}or a change that only one page has made, and try ` +
    'verifyDeterminism with "rollback".'
  );
}

/** What `match.errors$` emits when two machines have different worlds after the same input. The match goes on. */
export class Desync extends TickstageError {
  override name = 'Desync';
  /** The first step whose hashes differ. */
  readonly step: number;
  /** The first place where the worlds differ, such as `vars.health of "hero" 2`. Undefined if a side gave no save. */
  readonly field: string | undefined;
  declare readonly sides: readonly [DesyncSide, DesyncSide];

  /** @internal */
  constructor(game: Game, step: number, isFirst: boolean, sides: readonly [Side, Side]) {
    const saves = sides.map(({ save }) => save);
    const found = compareSaves(game, saves);
    const [one, other] = sides.map(({ who }) => (typeof who === 'number' ? `player ${who}` : `the ${who}`));
    const what = found
      ? `${found.place} is ${found.left} for ${one}, but ${found.right} for ${other}`
      : `${one} and ${other} have different worlds`;
    super(`Desync ${isFirst ? 'in' : 'by'} step ${step}: ${what}.`, { code: 'desync', advice: adviceFor(game, step) });
    this.step = step;
    this.field = found?.place;
    const value = sides.map(({ who, recording }, i) => ({ who, value: i ? found?.right : found?.left, recording }));
    // Not enumerable, or printing the error would print two recordings.
    Object.defineProperty(this, 'sides', { value });
  }
}
