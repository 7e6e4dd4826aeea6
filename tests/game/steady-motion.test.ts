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
/** It hears nothing of its walls, so its moves along them are taken on the rows too. */
const Slug = defineObject({ name: 'slug', mask: MASKS[2], blockedBy: ['walls', 'crate'], separation: { radius: 4 } });
const Dart = defineObject({ name: 'dart', mask: MASKS[2], vars: { hits: [] }, on: { 'collision.ant': noteHit } });

function room(name, gap) {
  const cells = Array.from({ length: 64 }, (_, at) => Number(at % 8 === 0 || at < 8 || at > 55 || at % gap === 0));
  const tiles = { tileWidth: 16, tileHeight: 16, columns: 8, cells, sets: [{ sprite: 'tile' }] };
  return { name, width: 128, height: 128, layers: [{ name: 'things' }, { name: 'walls', tiles }] };
}

function makeGame() {
  const sprites = [{ name: 'tile', image: '', width: 16, height: 16 }];
  const game = createGame({ objects: [Crate, Ant, Slug, Dart], sprites, rooms: [room('a', 11), room('b', 13)] });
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
    [Slug, 4],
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

const SHAPED = { 1: { oneWay: true }, 2: { boxes: [{ x: 0, y: 4, width: 8, height: 4 }] }, 3: { shapes: [TRIANGLE] } };
const among = fc.record({
  seed: fc.nat(),
  size: fc.constantFrom([16, 16], [8, 8], [16, 8], [5, 7], [7.5, 7.5]),
  offset: fc.constantFrom([0, 0], [0, 0], [-37, 3], [0.25, 0.5]),
  settings: fc.constantFrom({}, {}, { blocks: 'tiles' }, { blocks: 'boxes' }, { oneWay: true }, { order: 'left-up' }),
  shaped: fc.boolean(),
  cornerNudge: fc.constantFrom(0, 0, 0, 3),
});
const BODIES = [
  ...[3, 4, 0.5, 0.4, 2.3, 9].map((radius) => ({ radius })),
  ...[8, 16, 5, 1, 0.6, 3.3, 20].map((side) => ({ x: -side / 2, y: -side / 2, width: side, height: side })),
  { width: 16, height: 2.5 },
  TRIANGLE,
];
const SPEEDS = [0, 0, 1, -1, 0.5, -0.5, 0.1, -0.7, 2.5, -4, 1e-9, -0.005, 16, -23];

function pressers({ seed, size: [tileWidth, tileHeight], offset, settings, shaped, cornerNudge }) {
  const { random } = createGame({ objects: [], seed });
  const layer = (name, chance) => {
    const isEdge = (at) => name === 'walls' && (at % 14 === 0 || at % 14 === 13 || at < 14 || at >= 182);
    const tile = () => (shaped && random.chance(0.3) ? random.int(2, 4) : 1);
    const cells = Array.from({ length: 196 }, (_, at) => (isEdge(at) || random.chance(chance) ? tile() : 0));
    const sets = [{ sprite: 'tile', tiles: shaped ? SHAPED : {} }];
    return { name, offset, tiles: { tileWidth, tileHeight, columns: 14, cells, sets, ...settings } };
  };
  const Presser = defineObject({
    name: 'presser',
    blockedBy: ['walls', 'more', 'crate'],
    cornerNudge,
    vars: { h: 0, v: 0 },
    on: {
      step(me) {
        const { random } = me.game;
        if (random.chance(0.08)) me.vars.h = random.pick(SPEEDS);
        if (random.chance(0.08)) me.vars.v = random.pick(SPEEDS);
        if (random.chance(0.9)) Object.assign(me, { hSpeed: me.vars.h, vSpeed: me.vars.v });
      },
    },
  });
  const sprites = [
    { name: 'tile', image: '', width: Math.floor(tileWidth), height: Math.floor(tileHeight), frames: 4 },
  ];
  const rooms = [{ name: 'a', layers: [layer('walls', 0.12), layer('more', 0.03)] }];
  const game = createGame({ objects: [Crate, Presser], sprites, rooms, seed });
  const place = () => ({ x: random.int(4, 24) * (tileWidth / 2), y: random.int(4, 24) * (tileHeight / 2) });
  game.spawn(Crate, place());
  for (const mask of [...BODIES, ...BODIES]) game.spawn(Presser, place()).mask = mask;
  return game;
}

test('moves along tiles end where the general way does, to the last bit, whatever the tiles and the masks', () => {
  const motionOf = (game) =>
    game.all().map(({ x, y, hSpeed, vSpeed }) => [x, y, hSpeed, vSpeed, game.queryCircle(x, y, 1).length].join());
  const property = fc.property(among, (world) => {
    const [remembering, forgetful] = [pressers(world), pressers(world)];
    for (let steps = 0; steps < 100; steps++) {
      worldOf(forgetful).rows.gather().page.known.fill(0);
      for (const game of [remembering, forgetful]) game.step();
      expect(motionOf(remembering)).toEqual(motionOf(forgetful));
    }
    expect(remembering.hash()).toBe(forgetful.hash());
  });
  fc.assert(property, { seed: 4, numRuns: 60, endOnFailure: true });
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
