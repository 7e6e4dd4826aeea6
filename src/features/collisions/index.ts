export type { Bodies, Body, Collider } from './bodies.js';
export { type Obstacles, SHORT_MOVE_PIXELS } from './obstacles.js';
export type { Queries } from './queries.js';
export { type Blocked, firstWall, moveAndCollide, type Walker } from './slide.js';
export { contactOf, type Walls } from './walls.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { roomsFeature } from '../rooms/index.js';
import { Bodies } from './bodies.js';
import { Pairs } from './pairs.js';
import { Queries } from './queries.js';
import { keepChanges } from './saved-changes.js';
import { keepContacts } from './saved-contacts.js';
import type { Walker } from './slide.js';
import { Walls } from './walls.js';

/** Collision events, and the queries for what is where. */
export const collisionsFeature = defineFeature({
  name: 'collisions',
  requires: [roomsFeature],
  setup({ game, system }, core: Core<Walker>) {
    const { hooks } = core;
    const rooms = game.plugin(roomsFeature);
    const bodies = new Bodies(core.runtime.population);
    const queries = new Queries(core, rooms, bodies);
    const pairs = new Pairs(core, bodies);
    const walls = new Walls(core, queries, bodies);
    for (const during of ['prepare', 'release'] as const) system({ during }, () => walls.carriers.clear());
    // Motion settles after each move. These catch what the page and handlers have moved.
    for (const during of ['prepare', 'motion', 'collisions', 'always'] as const)
      system({ during }, () => {
        walls.waiting.release(walls.changes);
        walls.settle();
      });
    system({ during: 'collisions' }, () => pairs.runPhase());
    system({ during: 'release' }, () => bodies.dropIdle());
    hooks.on('swap', (isLoad) => isLoad && bodies.forget());
    hooks.on('reset', () => {
      pairs.contacts.clear();
      pairs.missed.clear();
      walls.changes.clear();
      walls.tweensIgnoreWalls = false;
    });
    hooks.on('redefine', () => {
      Object.assign(queries, new Queries(core, rooms, bodies));
      Object.assign(walls, new Walls(core, queries, bodies));
      Object.assign(pairs, new Pairs(core, bodies));
    });
    keepContacts(core, pairs);
    keepChanges(core, walls);
    return { bodies, queries, walls };
  },
});
