import { defineObject, type Instance } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { createMachine } from 'xstate';
import { alone, type Behaviour, BOX, logging, makeGame, thing, track } from '../support/games.js';

const Wall = defineObject({ name: 'wall', mask: BOX });

/** A box at x, and a wall at (100, 0). */
function nearWall(x: number, behaviour: Behaviour = {}) {
  const Thing = thing({ mask: BOX, ...behaviour });
  const game = makeGame([Thing, Wall]);
  return { game, wall: game.spawn(Wall, { x: 100 }), me: game.spawn(Thing, { x }) };
}

describe('masks', () => {
  it.each([
    [84, false],
    [84.4, false],
    [84.5, true],
    [85, true],
    [115.49, true],
    [115.5, false],
    [116, false],
  ])('a box at x %d meets the wall: %s', (x, meets) => {
    const log: string[] = [];
    const { game, me } = nearWall(x, { on: logging(log, 'collision.wall') });
    game.step();
    expect([me.placeMeeting(x, 0, Wall), log.length === 1]).toEqual([meets, meets]);
  });

  it('are scaled, mirrored and turned with the instance', () => {
    expect(alone({ mask: BOX }, {}, { x: 40, y: 10, xScale: -2 }).bbox).toEqual({
      left: 8,
      top: 10,
      right: 40,
      bottom: 26,
    });
    expect(alone({ mask: { width: 20, height: 4 } }, {}, { angle: 90 }).bbox).toEqual({
      left: 0,
      top: -20,
      right: 4,
      bottom: 0,
    });
  });

  it("are the object's, else the sprite's, else nothing", () => {
    const sprites = [{ name: 'tree', image: 'tree.png', ...BOX, origin: [8, 16] as const }];
    const me = alone({ sprite: 'tree', mask: { radius: 2 } }, { sprites });
    const hits = () => [-1, -10].map((y) => me.game.queryPoint(0, y).length);
    expect(hits()).toEqual([1, 0]);
    me.mask = null;
    expect(hits()).toEqual([1, 1]);
    me.sprite = null;
    expect(hits()).toEqual([0, 0]);
  });

  it.each([1e6, 1e300])('can be %d pixels wide', (size) => {
    const log: string[] = [];
    const { game } = nearWall(-size / 2, { mask: { width: size, height: size }, on: logging(log, 'collision.wall') });
    game.step();
    expect([log.length, game.queryRect(-size, -size, 2 * size, 2 * size).length]).toEqual([1, 2]);
  });
});

describe('collision events', () => {
  const Enemy = defineObject({ name: 'enemy', mask: BOX });

  it('mark the start, each step and the end of an overlap', () => {
    const log: string[] = [];
    const { game, me } = nearWall(70, {
      on: logging(log, 'collisionStart.wall', 'collision.wall', 'collisionEnd.wall'),
    });
    me.hSpeed = 12;
    expect(track(game, 5, () => log.splice(0))).toEqual([
      [],
      ['collisionStart.wall', 'collision.wall'],
      ['collision.wall'],
      ['collisionEnd.wall'],
      [],
    ]);
  });

  it('end when the other is destroyed, and neither end nor start again over a pause', () => {
    const log: string[] = [];
    const { game, wall } = nearWall(100, { on: logging(log, 'collisionStart.wall', 'collisionEnd.wall') });
    game.step();
    game.freeze(2);
    game.step(4);
    expect(log).toEqual(['collisionStart.wall']);
    wall.destroy();
    game.step(2);
    expect(log).toEqual(['collisionStart.wall', 'collisionEnd.wall']);
  });

  it('reach each place once, by the most specific name that it has', () => {
    const log: string[] = [];
    const note = (what: string) => () => log.push(what);
    const Slime = defineObject({ name: 'slime', parent: Enemy });
    const Thing = thing({
      mask: BOX,
      machine: createMachine({
        initial: 'a',
        states: { a: { on: { 'collision.enemy': { actions: note('machine enemy') } } } },
      }),
      on: { 'collision.enemy': note('on enemy'), 'collision.slime': note('on slime') },
      during: { a: { 'collision.*': note('during any'), 'collision.enemy': note('during enemy') } },
    });
    const game = makeGame([Thing, Slime]);
    game.spawn(Thing);
    game.spawn(Slime);
    game.step();
    expect(log).toEqual(['on slime', 'during enemy', 'machine enemy']);
  });

  it('let one arrow hit one slime, which hears of it though the arrow is gone', () => {
    const log: string[] = [];
    const Arrow = defineObject({ name: 'arrow', mask: BOX, on: { 'collision.slime': (me) => me.destroy() } });
    const Slime = defineObject({ name: 'slime', mask: BOX, on: logging(log, 'collision.arrow') });
    const game = makeGame([Arrow, Slime]);
    game.spawn(Arrow);
    for (const name of 'ab') game.spawn(Slime, { name });
    game.step();
    expect(log).toEqual(['a collision.arrow']);
  });

  it.each<[string, (other: Instance) => void, number[]]>([
    ['moved away still hears', (other) => other.teleport(500, 0), [1, 2]],
    ['destroyed hears nothing', (other) => other.destroy(), [1]],
  ])('are found before any handler runs: one that is %s', (_, act, expected) => {
    const heard: number[] = [];
    const me = alone({
      mask: BOX,
      on: { 'collision.thing': (me, { other }) => heard.push(me.id) === 1 && act(other) },
    });
    me.game.spawn(me.object);
    me.game.step();
    expect(heard).toEqual(expected);
  });
});

describe('queries', () => {
  it('take an object, its name, an instance or an array, and never find the asker', () => {
    const { game, me, wall } = nearWall(0);
    game.spawn(Wall, { x: 101 });
    for (const target of [Wall, 'wall', wall, [me, [wall]]]) expect(me.instancePlace(95, 0, target)).toBe(wall);
    expect(me.placeMeeting(0, 0, me.object)).toBe(false);
    expect(() => me.placeMeeting(0, 0, 'wlal')).toThrow('Did you mean "wall"?');
  });

  it('along a line give the nearest first', () => {
    const { game, me, wall } = nearWall(0, { mask: { y: 8, radius: 5 } });
    expect(game.queryLine(-50, 8, 500, 8).map(({ id }) => id)).toEqual([me.id, wall.id]);
    expect(game.raycast(-50, 8, 500, 8, [me, wall])).toMatchObject({ x: expect.closeTo(-5), y: 8 });
    expect(game.raycast(1e9, 8, 0, 8, Wall)?.x).toBeCloseTo(116);
    expect(game.raycast(0, 8, 99, 8, Wall)).toBeUndefined();
  });

  it('refuse NaN and Infinity', () => {
    const { game, me } = nearWall(0);
    for (const bad of [Number.NaN, Infinity]) {
      expect(() => game.queryCircle(0, 0, bad)).toThrow('finite');
      expect(() => game.raycast(0, 0, bad, 0, Wall)).toThrow('finite');
      expect(() => me.placeMeeting(bad, 0, Wall)).toThrow('finite');
      expect(() => me.moveAndCollide(bad, 0, Wall)).toThrow('finite');
    }
  });

  it('see moves made while nobody was looking', () => {
    const { game, wall } = nearWall(0);
    expect(game.queryPoint(101, 1, Wall)).toHaveLength(1);
    wall.hSpeed = 1;
    game.step(300);
    expect([101, 401].map((x) => game.queryPoint(x, 1, Wall).length)).toEqual([0, 1]);
  });
});

describe('a blocked body', () => {
  it('ends flush, and loses the speed that was blocked', () => {
    const { game, me } = nearWall(70, { blockedBy: ['wall'] });
    me.hSpeed = 10;
    expect([track(game, 3, () => me.x), me.hSpeed]).toEqual([[80, 84, 84], 0]);
  });

  it.each([200, 1e9, 1e300])('does not tunnel on a move of %d', (dx) => {
    const { me, wall } = nearWall(77);
    const { x, y, others } = me.moveAndCollide(dx, 0, wall);
    expect([me.x, x, y, others.map(({ id }) => id)]).toEqual([84, true, false, [wall.id]]);
  });

  it('slides along a wall', () => {
    const { me } = nearWall(80);
    me.moveAndCollide(10, 10, Wall);
    expect([me.x, me.y]).toEqual([84, 10]);
  });

  it('does not trip on the joints of a floor', () => {
    const { game, me } = nearWall(0, { blockedBy: ['wall'] });
    for (let x = -160; x <= 0; x += 16) game.spawn(Wall, { x, y: 16 });
    Object.assign(me, { hSpeed: -4, gravity: 0.3 });
    game.step(30);
    expect([me.x, me.y]).toEqual([expect.closeTo(-120), 0]);
  });

  it('is not inside a wall that it is flush with, however the sums round', () => {
    const { me, wall } = nearWall(0);
    for (let tenths = 10; tenths < 200; tenths++) {
      me.mask = { x: -tenths / 10, width: tenths / 5, height: 16 };
      for (const way of [1, -1]) {
        wall.x = way > 0 ? 0.5 : -15.5;
        me.x = -50 * way;
        me.moveAndCollide(100 * way, 0, wall);
        expect(me.placeMeeting(me.x, 0, wall), `${tenths} tenths, going ${way}`).toBe(false);
      }
    }
  });

  it('can leave a wall that it starts in, but go no deeper', () => {
    const { me } = nearWall(88);
    me.moveAndCollide(5, 0, Wall);
    expect(me.x).toBe(88);
    me.moveAndCollide(-20, 0, Wall);
    expect(me.x).toBe(68);
  });
});
