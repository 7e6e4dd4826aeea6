import fc from 'fast-check';
import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { set } from '../support/games.js';

const TRIANGLE = {
  points: [
    [0, -4],
    [4, 4],
    [-4, 4],
  ] as const,
};
const MASKS = [{ radius: 3 }, { x: 0.1, y: 1, radius: 4 }, { x: -4, y: -4, width: 8, height: 8 }, TRIANGLE, null];
const noteHit = (me, { other }) => void me.vars.hits.push(other.id);
const Crate = defineObject({ name: 'crate', mask: { width: 12, height: 12 } });
const Ant = defineObject({
  name: 'ant',
  mask: MASKS[0],
  blockedBy: ['walls', 'crate'],
  separation: { radius: 4 },
  vars: { hits: [] },
  on: { 'blockedBy.walls': (me) => Object.assign(me, { direction: me.direction + 100 }) },
});
const Dart = defineObject({ name: 'dart', mask: MASKS[2], vars: { hits: [] }, on: { 'collision.ant': noteHit } });

function room(name, gap) {
  const cells = Array.from({ length: 64 }, (_, at) => Number(at % 8 === 0 || at < 8 || at > 55 || at % gap === 0));
  const tiles = { tileWidth: 16, tileHeight: 16, columns: 8, cells, sets: [{ sprite: 'tile' }] };
  return { name, width: 128, height: 128, layers: [{ name: 'things' }, { name: 'walls', tiles }] };
}

function makeGame() {
  const sprites = [{ name: 'tile', image: '', width: 16, height: 16 }];
  const game = createGame({ objects: [Crate, Ant, Dart], sprites, rooms: [room('a', 11), room('b', 13)] });
  game.start();
  return game;
}

const CHANGES = [
  set('hSpeed', 0, 1.3, -2, 70),
  set('vSpeed', 0, -0.7, 3),
  set('speed', 0, 2),
  set('x', 30.5, 70),
  set('mask', ...MASKS),
  set('xScale', 1, -1, 2.5),
  set('yScale', 1, 0.5),
  set('angle', 0, 30),
  set('friction', 0, 0.05),
  set('gravity', 0, 0, 0.2),
  set('persistent', true),
  (me) => me.moveTo(60, 60, 3),
  (me) => me.deactivate(),
  (me) => me.activate(),
  (me) => me.destroy(),
  (me) => me.game.freeze(1),
  (me, n) => me.game.room.tiles('walls').set(n % 8, 4, n % 2),
  (me, n) => n % 3 === 0 && me.game.gotoRoom(n % 2 ? 'a' : 'b'),
];

function step(game, changes) {
  const { random } = game;
  for (const [object, count] of [
    [Ant, 8],
    [Dart, 3],
    [Crate, 1],
  ] as const) {
    while (game.count(object) < count) {
      const place = { x: random.float(20, 100), y: random.float(20, 100), direction: random.float(360) };
      game.spawn(object, { ...place, speed: object === Crate ? 0 : 1.5 });
    }
  }
  const everyone = [...worldOf(game).runtime.population.byId.values()];
  for (const [which, whom, n] of changes) CHANGES[which % CHANGES.length](everyone[whom % everyone.length], n);
  game.step();
  const near = game.all().map((me) => game.queryCircle(me.x, me.y, 6, Ant).map(({ id }) => id));
  return [game.hash(), near];
}

const script = fc.array(fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { maxLength: 2 }), {
  minLength: 40,
  maxLength: 40,
});

test('moves taken on the rows end where the general way does, among walls, crowds and collisions', () => {
  const property = fc.property(script, (steps) => {
    const [remembering, forgetful] = [makeGame(), makeGame()];
    for (const changes of steps) {
      worldOf(forgetful).rows.gather().page.known.fill(0);
      expect(step(remembering, changes)).toEqual(step(forgetful, changes));
    }
  });
  fc.assert(property, { seed: 2, numRuns: 60, endOnFailure: true });
});

test('what the rows remember does not outlast a restore', () => {
  const property = fc.property(script, (steps) => {
    const [restored, straight] = [makeGame(), makeGame()];
    for (const [index, changes] of steps.entries()) {
      const snapshot = restored.snapshot();
      for (const other of steps.slice(index + 1, index + 4)) step(restored, other);
      restored.restore(snapshot);
      expect(step(restored, changes)).toEqual(step(straight, changes));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 25, endOnFailure: true });
});
