import { createGame, defineBehaviour, defineMachine, defineObject } from 'tickstage';
import { health } from 'tickstage/behaviours';
import { fromSequence, sequences } from 'tickstage/sequences';
import { expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';

function version({ pace = 1, max = 3, goal = 4, create = () => {} }) {
  const strolling = defineBehaviour({
    name: 'strolling',
    machine: defineMachine({
      initial: 'out',
      states: { out: { invoke: { src: fromSequence([{ moveTo: [goal, 0], speed: 1 }]), onDone: 'there' } }, there: {} },
    }),
    on: { create },
    during: { there: { step: (me) => (me.angle += pace) } },
  });
  return { objects: [defineObject({ name: 'thing', behaviours: [strolling, health({ max })] })], plugins: [sequences] };
}

test('a reload changes a behaviour’s code and options, and its machine and sequence go on', () => {
  const first = version({});
  const game = createGame(first);
  const me = game.spawn(first.objects[0]);
  game.step(2);
  const notes = new Reload(worldOf(game), version({ pace: 10, max: 8, goal: 90, create: () => 1 })).apply();
  game.step(4);
  expect([me.x, me.angle, me.vars.health.hp]).toEqual([4, 20, 8]);
  expect(notes).toEqual([expect.stringMatching(/"create" of "thing" has changed/)]);
});
