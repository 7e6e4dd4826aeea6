import fc from 'fast-check';
import { createGame, defineObject } from 'tickstage';
import { expect, test } from 'vitest';
import { FLOATS_PER_DRAW } from '../../src/draw/draw-list.js';
import { worldOf } from '../../src/game/game.js';
import { set } from '../support/games.js';

const Dot = defineObject({ name: 'dot', sprite: 'run', on: { boom: () => JSON.parse('') } });
const Drawn = defineObject({ name: 'drawn', sprite: 'still', on: { draw: (_me, gfx) => gfx.self() } });

function makeGame() {
  const layers = [
    { name: 'low', depth: 10 },
    { name: 'flat', depth: 5, sort: 'none' as const },
  ];
  const game = createGame({
    objects: [Dot, Drawn],
    sprites: [
      { name: 'run', image: '', width: 8, height: 8, frames: 3, fps: 25 },
      { name: 'still', image: '', width: 8, height: 8 },
    ],
    paths: [
      {
        name: 'line',
        points: [
          [0, 0],
          [9, 9],
        ],
      },
    ],
    rooms: [
      { name: 'a', layers, persistent: true },
      { name: 'b', layers: layers.map((l) => ({ ...l, depth: -l.depth })) },
    ],
  });
  game.errors$.subscribe(() => {});
  game.start();
  return game;
}

const CHANGES = [
  set('hSpeed', 0, 1.5),
  set('vSpeed', 0, -1),
  set('speed', 0, 2),
  set('direction', 30, 200),
  set('x', -0, 50),
  set('angle', -0, 45),
  (me) => me.tween({ angle: 9 }, 2, 'steps'),
  set('friction', 0, 0.1),
  set('gravity', 0, 0.1),
  set('visible', true, false),
  set('depth', 3, 20),
  set('layer', 'low', 'flat'),
  set('sprite', 'run', 'still', null),
  set('imageSpeed', 0, 1, -1),
  set('imageIndex', 0, 7),
  set('sortOffset', 0, 5),
  set('persistent', true),
  set('runsWhilePaused', true, false),
  (me) => me.play('run', { loop: false }),
  (me) => me.moveTo(40, 40, 20),
  (me) => me.startPath('line', 5),
  (me) => me.tween({ x: 9 }, 2, 'steps'),
  (me) => me.deactivate(),
  (me) => me.activate(),
  (me, n) => (n % 2 ? me.destroy() : me.send({ type: 'boom' })),
  (me) => me.game.freeze(2),
  (me, n) => me.game.gotoRoom(n % 2 ? 'a' : 'b'),
  (me) => me.placeMeeting(0, 0, Dot),
];

function seen(game) {
  const { data, depths, sortKeys, count } = worldOf(game).drawing.list;
  const touching = game
    .all()
    .map((me) => game.all(Dot).length > 0 && game.stepCount > 25 && me.placeMeeting(me.x, me.y, Dot));
  return [
    game.save(),
    touching,
    [...data.slice(0, count * FLOATS_PER_DRAW), ...depths.slice(0, count), ...sortKeys.slice(0, count)],
  ];
}

test('what phases remember of an instance never outlasts a change: a game that forgets at each step does the same', () => {
  const change = fc.tuple(fc.nat(), fc.nat(), fc.nat()).map(([which, whom, n]) => ({ which, whom, n }));
  const property = fc.property(
    fc.array(fc.array(change, { maxLength: 2 }), { minLength: 30, maxLength: 30 }),
    (steps) => {
      const [remembering, forgetful] = [makeGame(), makeGame()];
      for (const changes of steps) {
        worldOf(forgetful).saves.load(forgetful.save(), 'exact');
        for (const game of [remembering, forgetful]) {
          while (game.count() < 3) game.spawn(game.count() < 2 ? Dot : Drawn, { x: 20, y: 30, layer: 'low', speed: 1 });
          const everyone = [...worldOf(game).runtime.population.everyone.items].filter((me) => me.exists);
          for (const { which, whom, n } of changes)
            CHANGES[which % CHANGES.length](everyone[whom % everyone.length], n);
          game.step();
        }
        expect(seen(remembering)).toEqual(seen(forgetful));
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 60, endOnFailure: true });
});

test('an instance keeps its numbers through crowds that come and go, also once it is destroyed', () => {
  const game = makeGame();
  const [dead, alive] = [1, 2].map((n) => game.spawn(Dot, { x: n, alpha: 0.5, speed: 1 }));
  game.step(2);
  dead.destroy();
  for (let wave = 0; wave < 5; wave++) {
    const crowd = Array.from({ length: 200 }, () => game.spawn(Dot, { x: 99, speed: 3 }));
    game.step();
    for (const me of crowd) me.destroy();
  }
  expect([dead.x, dead.xPrevious, dead.alpha, alive.x, alive.xPrevious]).toEqual([3, 2, 0.5, 9, 8]);
});

test('a plain sprite is listed exactly as a handler that draws itself lists it, in view or out of it', () => {
  const among = (...values) => fc.constantFrom(...values);
  const looks = fc.record({
    x: fc.integer({ min: -40, max: 40 }),
    y: among(-30, -6, 0.3, 100, 485, 520),
    hSpeed: among(0, -25),
    xScale: among(1, -3),
    yScale: among(1, 0.5),
    angle: among(0, -0, 30, -725),
    alpha: among(1, 0.5, 0, 2),
    tint: among(0xffffff, 0x123456),
    blend: among('normal', 'add'),
    sortOffset: among(0, 7),
    imageIndex: among(0, 1.5, 8),
    layer: among('low', 'flat'),
  });
  const listed = (object, everyone) => {
    const game = makeGame();
    for (const each of everyone) Object.assign(game.spawn(object), { sprite: 'run' }, each);
    game.step();
    const { data, depths, sortKeys, count } = worldOf(game).drawing.list;
    const draw = (i) => [depths[i], sortKeys[i], ...data.subarray(i * FLOATS_PER_DRAW, (i + 1) * FLOATS_PER_DRAW)];
    return Array.from({ length: count }, (_, i) => draw(i)).sort(([a], [b]) => b - a);
  };
  // Enough of them that the list grows on the way.
  const everyone = fc.sample(looks, { seed: 3, numRuns: 3000 });
  const plain = listed(Dot, everyone);
  expect(plain.length).toBeGreaterThan(600);
  expect(plain).toEqual(listed(Drawn, everyone));
});
