export type { Bodies, Collider } from './bodies.js';
export type { Queries } from './queries.js';
export { type Blocked, moveAndCollide } from './slide.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { roomsFeature } from '../rooms/index.js';
import { Bodies, type Collider } from './bodies.js';
import { Pairs } from './pairs.js';
import { Queries } from './queries.js';
import { keepContacts } from './saved-contacts.js';

/** Collision events, and the queries for what is where. */
export const collisionsFeature = defineFeature({
  name: 'collisions',
  requires: [roomsFeature],
  setup({ game, system }, core: Core<Collider>) {
    const { hooks } = core;
    const rooms = game.plugin(roomsFeature);
    const bodies = new Bodies(core.runtime.population);
    const queries = new Queries(core, rooms, bodies);
    const pairs = new Pairs(core, bodies);
    system({ during: 'collisions' }, () => pairs.runPhase());
    system({ during: 'release' }, () => bodies.dropIdle());
    hooks.on('swap', (isLoad) => isLoad && bodies.forget());
    hooks.on('reset', () => {
      pairs.contacts.clear();
      pairs.missed.clear();
    });
    hooks.on('redefine', () => {
      Object.assign(queries, new Queries(core, rooms, bodies));
      Object.assign(pairs, new Pairs(core, bodies));
    });
    keepContacts(core, pairs);
    return { bodies, queries };
  },
});
