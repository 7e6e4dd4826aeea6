import { type Game, withTypes } from 'tickstage';
import type { HealthEvents } from 'tickstage/behaviours';
import type { input } from './controls.js';
import type { UpgradeName } from './upgrades.js';

export const SCREEN = { width: 480, height: 270 };
/** Five minutes. */
export const NIGHT_STEPS = 5 * 60 * 60;

/** A night, as it begins. */
export function newNight() {
  return { steps: 0, slain: 0, level: 1, experience: 0, ranks: {} as Partial<Record<UpgradeName, number>> };
}

type Nothing = Record<never, never>;

interface Types {
  tags: {
    onMonsterSlain: { worth: number };
    onGemTaken: { worth: number };
    onUpgrade: { name: UpgradeName };
    onHeroFell: Nothing;
    onDawn: Nothing;
  };
  events:
    | HealthEvents
    | { type: 'hit'; amount: number; push: number; shown: boolean }
    | { type: 'shove'; push: number }
    | { type: 'pull' | 'pounce' | 'fire' | 'taken' };
  globals: ReturnType<typeof newNight>;
  input: typeof input;
}

export type Lamplight = Game<Types>;

/** The engine's functions, typed for this game. */
export const { createGame, defineObject, defineRoom } = withTypes<Types>();
