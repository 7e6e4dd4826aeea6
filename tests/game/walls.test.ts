import { defineGrid, type Instance } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { type Behaviour, BOX, track } from '../support/games.js';
import { FEET, Ledge, Lift, polygon, scene, Wall } from './wall-scene.js';

describe('blockedBy.NAME', () => {
  it("tells what was met, by its parent's name too, and how fast", () => {
    const bounce = (me: Instance, { other, name, normal, hSpeed }: any) => {
      me.vars.met = [other.id, name, normal, me.hSpeed];
      me.hSpeed = -hSpeed;
    };
    const { game, body } = scene({ on: { 'blockedBy.wall': bounce } });
    const lift = game.spawn(Lift, { x: 105 });
    const me = body(0, 10, { hSpeed: 500 });
    game.step();
    expect([me.x, me.hSpeed, me.vars.met]).toEqual([101, -500, [lift.id, 'lift', { x: -1, y: 0 }, 0]]);
  });

  it('comes once for each side of a tile layer', () => {
    const { game, body, heard } = scene({}, ['..#', '..#', '###']);
    body(16, 30, { hSpeed: 40, vSpeed: 40 });
    game.step();
    expect(heard).toMatchObject([
      { type: 'blockedBy.rocks', other: undefined, normal: { x: 0, y: -1 } },
      { type: 'blockedBy.rocks', normal: { x: -1, y: 0 } },
    ]);
  });
});

it.each([
  [{ on: { 'blockedBy.rock': () => {} } }, 'Did you mean "rocks"?'],
  [{ on: { crushedBy: () => {} } }, 'crushedBy.*'],
  [{ maxSlope: 90 }, 'maxSlope of object "thing"'],
  [{ cornerNudge: -1 }, 'cornerNudge of object "thing"'],
  [{ mask: polygon(0, 0, 9, 0, 2, 2, 0, 9) }, 'object "thing" must be convex'],
  [{ mask: polygon(0, 0, 9, 9, 9, 0, 0, 9) }, 'convex'],
  [{ mask: polygon(0, -10, 6, 8, -9, -3, 9, -3, -6, 8) }, 'convex'],
  [{ mask: polygon(0, 0, 1, 1, 2, 2) }, 'convex'],
  [{ mask: polygon() }, 'three or more'],
  [{ mask: polygon(0, 0, 9, 0, Number.NaN, 9) }, 'Each [x, y]'],
])('bad input is refused at start-up: %j', (behaviour, message) => {
  expect(() => scene(behaviour as Behaviour)).toThrow(message);
});

it('a concave shape is refused in a tile, and on an instance, which keeps its mask', () => {
  const concave = polygon(0, 0, 9, 0, 2, 2, 0, 9);
  expect(() => scene({}, ['.'], { sets: [{ sprite: 'rock', tiles: { 2: { shapes: [concave] } } }] })).toThrow(
    /tile 2 in Layer "rocks".*convex/,
  );
  const me = scene().body(0, 0);
  expect(() => (me.mask = concave)).toThrow('convex');
  expect(me.mask).toEqual(FEET);
});

describe('slopes', () => {
  it('hold a body that stands on them', () => {
    const { game, body } = scene({}, ['./', '##']);
    const me = body(20, 0, { gravity: 0.5 });
    game.step(60);
    expect([me.x, me.y, me.speed]).toEqual([20, expect.closeTo(8), 0]);
  });

  it('that are too steep cannot be walked up, and are slid down', () => {
    const { game, body, wall } = scene({ on: { step: (me) => (me.hSpeed = 3) } }, ['......', '######']);
    wall(32, 16, polygon(0, 0, 40, -100, 40, 0));
    const [walker, dropped] = [body(8, 16, { gravity: 0.3 }), body(50, -60, { gravity: 0.3 })];
    expect(Math.min(...track(game, 90, () => walker.y))).toBeCloseTo(16);
    expect([walker.x, dropped.x, dropped.y]).toEqual([28, 28, 16].map((value) => expect.closeTo(value)));
  });

  it('end at a wall, which is not climbed', () => {
    const { game, body, wall } = scene({ on: { step: (me) => (me.hSpeed = 3) } }, ['./', '##']);
    wall(26, -50, { width: 9, height: 99 });
    const me = body(4, 16, { gravity: 0.3 });
    game.step(30);
    expect([me.x, me.y]).toEqual([22, expect.closeTo(6)]);
  });

  it('are taken by a body that lies a little in the floor', () => {
    const { game, body } = scene({ on: { step: (me) => (me.hSpeed = 1) } }, ['../', '###']);
    const me = body(8, 16.3, { gravity: 0.3 });
    game.step(30);
    expect([me.x, me.y]).toEqual([38, 6].map((value) => expect.closeTo(value)));
  });

  it('do not hold back a jump', () => {
    const { game, body } = scene({}, ['\\.', '##']);
    const me = body(8, 4, { gravity: 0.3, hSpeed: 2, vSpeed: -1 });
    game.step();
    expect(me.y).toBeCloseTo(3.3);
  });

  it('turn a body without gravity, and roll one with a maxSlope of 0', () => {
    const { game, body } = scene({ mask: { radius: 2 }, maxSlope: 0 }, ['./', '##']);
    const rolling = body(28, -2, { gravity: 0.3 });
    game.step(16);
    expect(rolling.hSpeed).toBeLessThan(-1);
    const above = scene({}, ['./']);
    const me = above.body(12, 15, { hSpeed: 4 });
    above.game.step();
    expect([me.hSpeed, me.vSpeed]).toEqual([expect.closeTo(2), expect.closeTo(-2)]);
  });

  it.each([
    [0, [12, 12]],
    [0x80000000, [4, 12]],
    [0x40000000, [12, 4]],
    [0x20000000, [12, 12]],
    [0xa0000000, [4, 12]],
    [0x60000000, [12, 4]],
  ])('flip with their tile: %d', (flags, [x, y]) => {
    const me = scene({ mask: { radius: 1 } }, ['.'], { cells: [flags + 2] }).body(0, 0);
    expect([me.placeMeeting(x, y, 'rocks'), me.placeMeeting(16 - x, 16 - y, 'rocks')]).toEqual([true, false]);
  });
});

describe('circles and polygons', () => {
  it('stop where they truly touch', () => {
    const { body, wall } = scene({ mask: { radius: 5 } });
    wall(100, 8, { radius: 5 });
    wall(100, 103, BOX);
    expect(body(0, 0).sweep(100, 0)).toMatchObject({
      fraction: expect.closeTo(0.94, 6),
      normal: { x: expect.closeTo(-0.6), y: expect.closeTo(-0.8) },
    });
    expect(body(0, 100).sweep(100, 0)?.fraction).toBeCloseTo(0.96, 6);
  });

  it('slide flush over joints without overlapping or slowing', () => {
    const { game, body } = scene({ mask: { radius: 5 } }, ['########']);
    const me = body(10, 30);
    for (let step = 0; step < 300; step++) {
      Object.assign(me, { hSpeed: 0.1, vSpeed: -1 });
      game.step();
      expect(me.placeMeeting(me.x, me.y, 'rocks')).toBe(false);
    }
    expect([me.x, me.y]).toEqual([expect.closeTo(40), 21]);
  });

  it('a whole tile of an isometric layer is a diamond', () => {
    const { game } = scene({}, ['#'], { grid: defineGrid({ orientation: 'isometric' }) });
    expect(game.raycast(4, -9, 4, 9, 'rocks')?.y).toBeCloseTo(4);
  });

  it('a polygon turns with its angle, in queries too', () => {
    const { game, wall } = scene();
    const wedge = wall(0, 0, polygon(0, 0, 20, 0, 0, 10), { angle: 90 });
    expect(wedge.bbox).toEqual({ left: 0, top: -20, right: 10, bottom: 0 });
    expect([game.queryPoint(2, -2).length, game.queryPoint(8, -12).length]).toEqual([1, 0]);
    expect(game.raycast(20, -10, 0, -10, Wall)?.x).toBeCloseTo(5);
  });
});

describe('one-way platforms', () => {
  it.each([
    ['tile', ['===', '...', '###'], {}],
    ['layer', ['###', '...', '###'], { oneWay: true }],
  ])('of a %s are jumped through, stood on and dropped through', (_, rows, more) => {
    const { game, body } = scene({}, rows, more);
    const me = body(24, 32, { gravity: 0.3, vSpeed: -6 });
    game.step(60);
    expect(me.y).toBe(0);
    me.y += 1;
    game.step(60);
    expect(me.y).toBe(32);
  });

  it('let a body walk through from the side', () => {
    const me = scene({}, ['.=.']).body(0, 14);
    expect([me.moveAndCollide(48, 0, 'rocks').x, me.x]).toEqual([false, 48]);
  });

  it('pick a body up as they rise, and leave it under a ceiling uncrushed', () => {
    const { game, body, crushes } = scene({}, ['###', '...', '...', '###']);
    const me = body(24, 48, { gravity: 0.3 });
    game.spawn(Ledge, { y: 50, speed: 1, direction: 90 });
    expect(Math.min(...track(game, 70, () => me.y))).toBe(28);
    expect([me.y, crushes()]).toEqual([48, []]);
  });
});

describe('cornerNudge', () => {
  it.each([
    [17, 0, 20, -2],
    [16, 0, 16, 28],
    [17, -0.1, 16.97, 28],
  ])('takes a jump from %d at hSpeed %d past a near corner only', (x, hSpeed, endX, endY) => {
    const { game, body } = scene({ cornerNudge: 3 }, ['#.']);
    const me = body(x, 30, { vSpeed: -8, hSpeed });
    game.step(4);
    expect([me.x, me.y]).toEqual([expect.closeTo(endX, 0), endY]);
  });

  it('steps up a low ledge, but never drops a body off the edge that it stands on', () => {
    const { game, body, wall } = scene({ cornerNudge: 3 }, ['...', '###']);
    wall(30, 14, { width: 18, height: 2 });
    const [walker, perched] = [body(20, 16, { gravity: 0.3, hSpeed: 2 }), body(-3, 16, { gravity: 0.3 })];
    game.step(10);
    expect([walker.x, walker.y, perched.x, perched.y]).toEqual([40, 14, -3, 16]);
  });
});

describe('a ray', () => {
  const cast = (rows: string[], ...line: [number, number, number, number]) => {
    const hit = scene({}, rows).game.raycast(...line, 'rocks');
    return hit && [hit.x, hit.y];
  };
  it('does not slip between tiles that meet at a corner or a joint', () => {
    expect(cast(['.#', '#.'], 8, 8, 24, 24)).toEqual([16, 16]);
    expect(cast(['#.', '.#'], 8, 24, 24, 8)).toEqual([16, 16]);
    expect(cast(['.#', '.#'], 0, 16, 40, 16)).toEqual([16, 16]);
  });

  it.each([
    [-8, 0, 40, 0],
    [-8, 16, 40, 16],
    [0, -8, 0, 40],
    [8, 0, 8, -9],
    [0, 8, -9, 8],
    [8, -9, 8, 0],
    [-8, 8, 8, -8],
  ])('that is flush meets nothing: %d, %d to %d, %d', (...line) => {
    expect(cast(['##'], ...line)).toBeUndefined();
  });

  it('meets a slope where it is, and runs along it', () => {
    expect(cast(['/'], 4, -9, 4, 30)).toEqual([4, expect.closeTo(12)]);
    expect(cast(['./', '/#'], 0, 32, 32, 0)).toBeUndefined();
  });
});

it('a sweep or a ray reads the cells that it crosses, however long it is', () => {
  const columns = 400;
  let reads = 0;
  const plain = Array.from({ length: columns * columns }, (_, at) => Number(at >= columns * (columns - 1)));
  const cells = new Proxy(plain, { get: (target, key) => ++reads && target[key as unknown as number] });
  const { game, body } = scene({}, ['.'], { columns, cells });
  reads = 0;
  expect(body(-1e6, -1e6).sweep(1e12, 1e12)?.name).toBe('rocks');
  expect(game.raycast(0, 0, 1e12, 1e12, 'rocks')?.y).toBeCloseTo(399 * 16);
  expect(reads).toBeLessThan(columns * 30);
});
