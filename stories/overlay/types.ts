import { withTypes } from 'tickstage';

export const SCREEN = { width: 320, height: 320 };

export interface Gift {
  handle: string;
  peas: number;
}

/** Everything from outside comes in as a tag, so the pond cannot tell the feed from the page's own form. */
export interface Types {
  tags: {
    visited: { handle: string };
    gave: Gift;
    goalReached: { goal: number };
  };
  events: { type: 'toggle' | 'dismiss' | 'cheer' | 'leave' };
  globals: { peas: number; goal: number };
}

export const { createGame, defineObject, defineRoom } = withTypes<Types>();
