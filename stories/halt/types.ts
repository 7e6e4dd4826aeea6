import { withTypes } from 'tickstage';
import { arrows } from '../shared/walking.js';

export const input = {
  ...arrows,
  talk: ['Enter', 'Space', 'PadA'],
  menu: ['Escape', 'KeyM', 'PadStart'],
  point: ['MouseLeft', 'Touch'],
};

type Nothing = Record<never, never>;

/** The engine's functions, typed for this story. */
export const { createGame, defineObject, defineRoom } = withTypes<{
  tags: { approached: Nothing };
  events: { roam: Nothing; turn: { on: boolean }; dismissed: Nothing };
  input: typeof input;
}>();
