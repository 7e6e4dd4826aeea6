import { withTypes } from 'tickstage';

/** The engine's functions, typed for this game. */
export const { createGame, defineObject, defineRoom } = withTypes<{
  tags: { onEnemyDestroyed: { worth: number } };
  events: { hit: { direction: number } };
  input: 'left' | 'right' | 'up' | 'down' | 'attack' | 'pause';
}>();
