import { type Game, withTypes } from 'tickstage';
import type { input } from './controls.js';
import type { MoveName } from './moves.js';

export const SCREEN = { width: 384, height: 216 };
export const STAGE = { width: 560, height: 216 };
export const FLOOR = 190;
export const FULL_HEALTH = 100;
export const FULL_SPIRIT = 90;
export const ROUNDS_TO_WIN = 2;

export const newDuel = () => ({ round: 1, wins: [0, 0] });

type Nothing = Record<never, never>;

/** A move that has reached a fighter, from the left (1) or the right (-1). */
export interface Blow {
  type: 'blow';
  move: MoveName;
  way: number;
}

interface Types {
  tags: { onFight: Nothing; onRoundOver: { winner: number | null }; onImpact: { steps: number } };
  events: Blow | { type: 'connected' };
  globals: ReturnType<typeof newDuel>;
  input: typeof input;
}

export type Duel = Game<Types>;

/** The engine's functions, typed for this game. */
export const { createGame, defineMachine, defineObject, defineRoom } = withTypes<Types>();
