// For `tickstage explore stories/platformer/explore.ts`.
import type { ExploreOptions } from 'tickstage/explore';
import story from './index.js';

export const makeGame = story.create;
export const exploreOptions: ExploreOptions = { goals: { won: (game) => game.globals.won } };
