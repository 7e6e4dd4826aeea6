import fc from 'fast-check';
import { defineObject, verifyDeterminism } from 'tickstage';
import { expect, test } from 'vitest';
import { makeGame, SEEDED, thing, track } from '../support/games.js';

const Ant = defineObject({ name: 'ant', separation: { radius: 5 } });
const gaps = (all) =>
  all.map((me) => Math.min(...all.filter((other) => other !== me).map((other) => me.distanceTo(other))));

test('two at rest part evenly, until they touch', () => {
  const game = makeGame([Ant]);
  const ants = [0, 4].map((x) => game.spawn(Ant, { x }));
  game.step(3);
  expect(ants.map(({ x, y, speed }) => [x, y, speed])).toEqual([
    [-3, 0, 0],
    [7, 0, 0],
  ]);
});

test('any two of a group part, whatever their sizes and wherever they are', () => {
  const radius = fc.integer({ min: 1, max: 300 });
  fc.assert(
    fc.property(
      radius,
      radius,
      fc.integer({ min: -1e6, max: 1e6 }),
      fc.nat(359),
      fc.nat(99),
      (a, b, x, direction, percent) => {
        const [A, B] = [a, b].map((size, i) => defineObject({ name: `size${i}`, separation: { radius: size } }));
        const game = makeGame([A, B, Ant]);
        for (let i = 0; i < 9; i++) game.spawn(Ant, { x: i * 20, y: 5000 });
        const first = game.spawn(A, { x });
        const second = game.spawn(B, { x, direction, speed: ((a + b) * percent) / 100 });
        game.step();
        expect(first.distanceTo(second)).toBeCloseTo(a + b, 6);
      },
    ),
    { ...SEEDED, numRuns: 60 },
  );
});

test('among many pairs of mixed sizes, each parts exactly, and those that only touch are left alone', () => {
  const pair = fc.record({
    a: fc.nat(3),
    b: fc.nat(3),
    direction: fc.nat(359),
    percent: fc.nat(130),
    shift: fc.nat(999),
  });
  const radii = fc.array(fc.oneof(fc.integer({ min: 4, max: 7 }), fc.integer({ min: 1, max: 90 })), {
    minLength: 4,
    maxLength: 4,
  });
  const property = fc.property(radii, fc.array(pair, { minLength: 1, maxLength: 150, size: 'max' }), (sizes, pairs) => {
    const kinds = [];
    for (const radius of sizes)
      kinds.push(defineObject({ name: `size${kinds.length}`, parent: kinds.at(-1), separation: { radius } }));
    const game = makeGame(kinds);
    const spawned = pairs.map(({ a, b, direction, percent, shift }, i) => {
      const [x, y] = [((i % 12) - 6) * 900 + shift / 7, (Math.floor(i / 12) - 6) * 900 + (shift % 131)];
      const speed = ((sizes[a] + sizes[b]) * percent) / 100;
      const apart = Math.max(speed, sizes[a] + sizes[b]);
      return [game.spawn(kinds[a], { x, y }), game.spawn(kinds[b], { x, y, direction, speed }), apart];
    });
    game.step();
    for (const [first, second, apart] of spawned) expect(first.distanceTo(second)).toBeCloseTo(apart, 6);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test('a giant makes room for itself in a crowd', () => {
  const Giant = defineObject({ name: 'giant', separation: { radius: 60 } });
  const game = makeGame([Ant, Giant]);
  for (let i = 0; i < 400; i++) game.spawn(Ant, { x: (i % 20) * 12, y: Math.floor(i / 20) * 12 });
  const giant = game.spawn(Giant, { x: 115, y: 113 });
  game.step(60);
  expect(Math.min(...game.all(Ant).map((ant) => ant.distanceTo(giant)))).toBeGreaterThan(64);
});

test('a game with a vast crowd works, and changes nothing for another', () => {
  const play = (count, xOf) => {
    const game = makeGame([Ant]);
    for (let i = 0; i < count; i++) game.spawn(Ant, { x: xOf(i) });
    game.step();
    return game;
  };
  // It has more pairs than the memory that games share holds at first.
  const heap = () => play(4000, () => 0).hash();
  const before = heap();
  const ants = play(30_000, (i) => (i >> 1) * 30 + (i % 2) * 4).all();
  expect(ants.filter(({ x }, i) => Math.abs(x - ((i >> 1) * 30 + (i % 2 ? 7 : -3))) > 1e-6)).toHaveLength(0);
  expect(heap()).toBe(before);
});

test('a heap on one spot spreads out, and flings nobody far', () => {
  const game = makeGame([Ant]);
  for (let i = 0; i < 200; i++) game.spawn(Ant);
  const leaps = track(game, 120, () => Math.max(...game.all().map((me) => me.distanceTo(me.xPrevious, me.yPrevious))));
  expect(Math.min(...gaps(game.all()))).toBeGreaterThan(9);
  expect(Math.max(...leaps)).toBeLessThan(30);
});

/** A game of chasers that start scattered around the origin, and make for it. */
function horde({ count, spread, speed }, options = {}) {
  const Chaser = thing({ parent: Ant, on: { step: (me) => me.moveTowards(0, 0, speed) } });
  const game = makeGame([Chaser], options);
  const scatter = () => game.random.float(-spread, spread);
  for (let i = 0; i < count; i++) game.spawn(Chaser, { x: scatter(), y: scatter() });
  return game;
}

test('a horde that presses on one point is not crushed, and does not shake', () => {
  const game = horde({ count: 500, spread: 200, speed: 1 });
  game.step(300);
  expect(gaps(game.all()).sort((a, b) => a - b)[50]).toBeGreaterThan(8);
  const [first, second] = track(game, 2, () => game.all().map((me) => [me.x - me.xPrevious, me.y - me.yPrevious]));
  const jerks = first.map(([x, y], i) => Math.hypot(x - second[i][0], y - second[i][1]));
  expect(jerks.reduce((sum, jerk) => sum + jerk) / 500).toBeLessThan(0.2);
});

test('a horde that runs half a radius in a step does not spin', () => {
  const turns = [0, 1, 2, 3].map((seed) => {
    const game = horde({ count: 60, spread: 50, speed: 2.5 }, { seed });
    game.step(300);
    const turnOf = ({ x, y, xPrevious: a, yPrevious: b }) => Math.atan2(a * y - b * x, a * x + b * y);
    const rim = game.all().filter((me) => me.distanceTo(0, 0) > 15);
    const radians = track(game, 100, () => rim.map(turnOf)).flat();
    return Math.abs(radians.reduce((sum, each) => sum + each) / rim.length) * (180 / Math.PI);
  });
  expect(turns.reduce((sum, degrees) => sum + degrees) / 4).toBeLessThan(15);
});

test('a fast horde gathers evenly around its goal', () => {
  const game = horde({ count: 400, spread: 130, speed: 3 });
  game.step(500);
  const middle = ['x', 'y'].map((axis) => game.all().reduce((sum, me) => sum + me[axis], 0) / 400);
  expect(Math.hypot(...middle)).toBeLessThan(20);
});

test('those that are spawned on another, again and again, drive it in no one direction', () => {
  const Queen = defineObject({ name: 'queen', separation: { radius: 30 } });
  const game = makeGame([Ant, Queen]);
  const queen = game.spawn(Queen);
  let way = 0;
  for (let wave = 0; wave < 30; wave++) {
    const { x, y } = queen;
    const ants = Array.from({ length: 5 }, () => game.spawn(Ant, { x, y }));
    game.step(10);
    way += queen.distanceTo(x, y);
    for (const ant of ants) ant.destroy();
  }
  expect(queen.distanceTo(0, 0)).toBeLessThan(way / 3);
});

test('one that is sent to a place goes around one on a path, though it is the older', () => {
  const game = makeGame([Ant]);
  const [sent, patrol] = [game.spawn(Ant), game.spawn(Ant, { x: 100, y: 1 })];
  sent.moveTo(100, 0, 1);
  patrol.startPath(
    [
      [100, 1],
      [0, 1],
    ],
    1,
  );
  expect(Math.min(...track(game, 150, () => sent.distanceTo(patrol)))).toBeGreaterThan(8.9);
  expect([sent.x, sent.y, patrol.x, patrol.y]).toEqual([100, 0, 0, 1]);
});

test.each([20, 40, 75])('a giant of radius %d that appears in a crowd stays where it is', (radius) => {
  const Giant = defineObject({ name: 'giant', separation: { radius } });
  const game = makeGame([Ant, Giant]);
  for (let i = 0; i < 400; i++) game.spawn(Ant, { x: (i % 20) * 10, y: Math.floor(i / 20) * 10 });
  const giant = game.spawn(Giant, { x: 98, y: 97 });
  expect(Math.max(...track(game, 40, () => giant.distanceTo(98, 97)))).toBeLessThan(4);
});

test('one that falls straight on another comes to rest beside it', () => {
  const Floor = defineObject({ name: 'floor', mask: { x: -100, y: 0, width: 200, height: 10 } });
  const Crate = thing({ parent: Ant, mask: { x: -4, y: -8, width: 8, height: 8 }, blockedBy: ['floor'] });
  const game = makeGame([Floor, Crate]);
  game.spawn(Floor);
  const [lower, upper] = [0, -20].map((y) => Object.assign(game.spawn(Crate, { y }), { gravity: 0.3 }));
  game.step(100);
  expect([lower.y, upper.y]).toEqual([0, 0]);
  expect(lower.distanceTo(upper)).toBeCloseTo(10);
});

test.each([-1, 1])('one that is sent along a wall on side %d gets past one that is stuck there', (side) => {
  const Wall = defineObject({ name: 'wall', mask: { x: -1, y: -500, width: 2, height: 1000 } });
  const Body = thing({ parent: Ant, mask: { x: -4, y: -4, width: 8, height: 8 }, blockedBy: ['wall'] });
  const game = makeGame([Wall, Body]);
  game.spawn(Wall, { x: 5 * side });
  const [stuck, sent] = [50, 0].map((y) => game.spawn(Body, { y }));
  stuck.moveTo(50 * side, 50, 1);
  sent.moveTo(0, 100, 1);
  game.step(250);
  expect([sent.x, sent.y, stuck.x, stuck.y]).toEqual([0, 100, 0, 50]);
});

test('those that walk in one lane queue in it', () => {
  const Marcher = thing({ parent: Ant, on: { step: (me) => me.moveTowards(0, 0, 1) } });
  const game = makeGame([Marcher]);
  for (let i = 0; i < 10; i++) game.spawn(Marcher, { x: i * 20 });
  game.step(300);
  expect(game.all().filter(({ y }) => y !== 0)).toHaveLength(0);
  expect(Math.min(...gaps(game.all()))).toBeGreaterThan(8);
});

test('a crowd at rest that has too little room settles', () => {
  const Wall = defineObject({ name: 'wall' });
  const Sheep = thing({ parent: Ant, mask: { radius: 5 }, blockedBy: ['wall'] });
  const game = makeGame([Wall, Sheep]);
  for (const at of [-10, 70]) {
    game.spawn(Wall, { x: at, y: -10 }).mask = { width: 10, height: 90 };
    game.spawn(Wall, { x: -10, y: at }).mask = { width: 90, height: 10 };
  }
  for (let i = 0; i < 60; i++) game.spawn(Sheep, { x: game.random.float(6, 64), y: game.random.float(6, 64) });
  game.step(200);
  const moves = game.all(Sheep).map((me) => me.distanceTo(me.xPrevious, me.yPrevious));
  expect(moves.reduce((sum, move) => sum + move) / 60).toBeLessThan(0.1);
  expect(Math.min(...gaps(game.all(Sheep)))).toBeGreaterThan(7);
});

test('no push takes anybody into or through a wall', () => {
  const Wall = defineObject({ name: 'wall', mask: { x: 0, y: -500, width: 1, height: 1000 } });
  const Body = thing({ parent: Ant, mask: { x: -2, y: -2, width: 4, height: 4 }, blockedBy: ['wall'] });
  const game = makeGame([Wall, Body]);
  game.spawn(Wall, { x: 3 });
  for (let i = 0; i < 60; i++) game.spawn(Body);
  game.step(40);
  expect(Math.max(...game.all(Body).map(({ x }) => x))).toBe(1);
});

test('other groups, children that opt out, and the deactivated or paused are left alone', () => {
  const Bat = defineObject({ name: 'bat', separation: { radius: 5, group: 'air' } });
  const Ghost = defineObject({ name: 'ghost', parent: Ant, separation: null });
  const game = makeGame([Ant, Bat, Ghost]);
  const all = [Ant, Ant, Bat, Ghost].map((object, x) => game.spawn(object, { x }));
  all[1].deactivate();
  game.step();
  all[1].activate();
  game.pause();
  game.step();
  expect(all.map(({ x }) => x)).toEqual([0, 1, 2, 3]);
});

test('all that are sent to one place arrive', () => {
  const arrived = new Set();
  const Walker = thing({ parent: Ant, on: { create: (me) => me.moveTo(0, 0, 1), arrived: (me) => arrived.add(me) } });
  const game = makeGame([Walker]);
  for (let i = 0; i < 12; i++) game.spawn(Walker, { x: i % 2 ? 30 : -30, y: (i >> 1) * 10 });
  game.step(300);
  expect(arrived.size).toBe(12);
});

test('a crowd is the same after any load or restore', () => {
  const Chaser = thing({
    parent: Ant,
    on: { step: (me) => (me.game.random.chance(0.01) ? me.destroy() : me.moveTowards(0, 0, 1)) },
  });
  const instances = Array.from({ length: 40 }, (_, i) => ({ object: i % 5 ? Chaser : Ant, x: i % 7 }));
  return verifyDeterminism(() => makeGame([Ant, Chaser], { rooms: [{ name: 'pit', instances }] }), {
    steps: 40,
    saveEvery: 5,
    rollback: 4,
  });
});

test('a bad separation is refused', () => {
  expect(() => makeGame([thing({ separation: { radius: 0 } })])).toThrow('separation radius of object "thing"');
  expect(() => makeGame([thing({ separation: 6 as never })])).toThrow('separation of object "thing" needs an object');
});

test('queries into an array find what a search of everybody finds, oldest first and each once', () => {
  const Dot = thing({ mask: { radius: 2 } });
  const game = makeGame([Dot]);
  for (let i = 0; i < 300; i++) game.spawn(Dot, { x: game.random.float(100), y: game.random.float(100) });
  const into = [];
  for (const radius of [80, 0, 5, 20]) {
    const expected = game
      .all()
      .filter((me) => me.distanceTo(50, 50) < radius + 2)
      .map(({ id }) => id);
    const count = game.queryCircleInto(into, 50, 50, radius || 1e-9, [Dot, 'thing']);
    expect(into.slice(0, count).map(({ id }) => id)).toEqual(expected);
    expect(game.queryCircle(50, 50, radius || 1e-9, [Dot, Dot]).map(({ id }) => id)).toEqual(expected);
  }
  expect(() => game.queryRectInto(into, 0, 0, 100, 100, [Dot, 'nobody'])).toThrow('"nobody"');
  expect(game.queryRectInto(into, 200, 200, 5, 5, Dot)).toBe(0);
  expect(game.queryRectInto(into, 0, 0, 100, 100, Dot)).toBe(300);
});
