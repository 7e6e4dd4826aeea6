import { withTypes } from 'tickstage';
import type { input } from './controls.js';

export const SCREEN = { width: 384, height: 216 };
export const FULL_HEARTS = 5;

/** What outlives a room, as it is when an adventure begins. */
export function newAdventure() {
  return { hearts: FULL_HEARTS, checkpoint: 'court', litWards: [] as string[], falls: 0, stepsPlayed: 0 };
}

type Nothing = Record<never, never>;

/** The engine's functions, typed for this game. A ward is a pillar, and the monsters that keep it dark. */
export const { createGame, defineObject, defineRoom } = withTypes<{
  tags: {
    onEnemyAppeared: { ward: string };
    onEnemyDestroyed: { ward: string };
    onPillarLit: { ward: string };
    onGateOpened: Nothing;
    onWardenFell: Nothing;
    onHeroFell: Nothing;
    onRetry: Nothing;
    onWayOut: { to: string };
  };
  events: { hit: { direction: number }; crush: Nothing; soul: Nothing };
  globals: ReturnType<typeof newAdventure>;
  input: typeof input;
}>();
