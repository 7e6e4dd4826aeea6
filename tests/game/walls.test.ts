import { defineGrid, defineObject, type Instance, type Mask, type TilesDefinition, verifyDeterminism } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { type Behaviour, BOX, makeGame, thing, track } from '../support/games.js';

const polygon = (...numbers: number[]): Mask => ({
  points: Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]),
});
const FEET = { x: -4, y: -12, width: 8, height: 12 };
const Wall = defineObject({ name: 'wall' });
const Lift = defineObject({ name: 'lift', parent: Wall, mask: { width: 64, height: 8 } });
const Ledge = defineObject({ name: 'ledge', parent: Lift, oneWay: true });
const CELLS: Record<string, number> = { '.': 0, '#': 1, '/': 2, '\\': 0x80000002, '=': 3 };

/** A body that is blocked by instances and by tiles that are drawn in letters. */
function scene(behaviour: Behaviour = {}, rows = ['.'], more: Partial<TilesDefinition> = {}) {
  const heard: Record<string, any>[] = [];
  const hear = (_: Instance, event: object) => heard.push(event);
  const on = { 'blockedBy.*': hear, 'crushedBy.*': hear, ...behaviour.on };
  const Thing = thing({ mask: FEET, blockedBy: ['wall', 'rocks'], ...behaviour, on });
  const sets = [{ sprite: 'rock', tiles: { 1: { shapes: [polygon(0, 16, 16, 0, 16, 16)] }, 2: { oneWay: true } } }];
  const cells = [...rows.join('')].map((letter) => CELLS[letter]);
  const tiles = { tileWidth: 16, tileHeight: 16, columns: rows[0].length, cells, sets, ...more };
  const make = () =>
    makeGame([Thing, Wall, Lift, Ledge], {
      sprites: [{ name: 'rock', image: 'rock.png', ...BOX, frames: 3 }],
      rooms: [{ name: 'yard', layers: [{ name: 'rocks', tiles }] }],
    });
  const game = make();
  return {
    game,
    make,
    heard,
    Thing,
    crushes: () => heard.filter(({ type }) => type.startsWith('crushedBy')),
    body: (x: number, y: number, fields = {}): Instance => Object.assign(game.spawn(Thing, { x, y }), fields),
    wall: (x: number, y: number, mask: Mask, fields = {}): Instance =>
      Object.assign(game.spawn(Wall, { x, y }), { mask }, fields),
  };
}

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

describe('moving walls', () => {
  const WAYS: Record<string, (lift: Instance, dx: number, dy: number) => unknown> = {
    velocity: (lift, hSpeed, vSpeed) => Object.assign(lift, { hSpeed, vSpeed }),
    path: (lift, dx, dy) =>
      lift.startPath(
        [
          [lift.x, lift.y],
          [lift.x + 20 * dx, lift.y + 20 * dy],
        ],
        Math.hypot(dx, dy),
      ),
    tween: (lift, dx, dy) => lift.tween({ x: lift.x + 20 * dx, y: lift.y + 20 * dy }, 20, 'steps'),
    code: (lift, dx, dy) =>
      lift.game.phase$('endStep').subscribe(() => Object.assign(lift, { x: lift.x + dx, y: lift.y + dy })),
  };
  it.each(Object.keys(WAYS))('carry a rider by %s, older or newer', (way) => {
    for (const [dx, dy] of [
      [0, -0.4],
      [1.3, 0],
      [-2, 7],
      [3, -30],
    ]) {
      const { game, body } = scene();
      const older = body(210, 300, { gravity: 0.5 });
      const lift = game.spawn(Lift, { x: 200, y: 300 });
      const newer = body(240, 300, { gravity: 0.5 });
      WAYS[way](lift, dx, dy);
      const offsets = track(game, 20, () => [older.x - lift.x, newer.x - lift.x, older.y - lift.y, newer.y - lift.y]);
      expect(offsets).toEqual(Array(20).fill([10, 40, 0, 0].map((value) => expect.closeTo(value, 6))));
      expect(lift.y).toBeCloseTo(300 + 20 * dy);
    }
  });

  it('of several parts carry a rider once', () => {
    const { game, body } = scene();
    for (const x of [0, 64]) game.spawn(Lift, { x, y: 100, speed: 2 });
    const me = body(64, 100, { gravity: 0.5 });
    game.step(10);
    expect(me.x).toBe(84);
  });

  it('lift a stack of bodies that block each other', () => {
    const { game, body, crushes } = scene({ blockedBy: ['wall', 'thing'] });
    const stack = [88, 100, 76].map((y) => body(20, y, { gravity: 0.5 }));
    Object.assign(game.spawn(Lift, { y: 100 }), { hSpeed: 1, vSpeed: -2 });
    game.step(10);
    expect([stack.map(({ x, y }) => [x, y]), crushes()]).toEqual([
      [
        [30, 68],
        [30, 80],
        [30, 56],
      ],
      [],
    ]);
  });

  it('push a packed crowd that blocks itself, and crush none of it in the open', () => {
    const { game, body, wall, crushes, Thing } = scene({ mask: { radius: 4 }, blockedBy: ['wall', 'thing'] });
    for (let at = 0; at < 49; at++) body((at % 7) * 5, Math.floor(at / 7) * 5);
    const piston = wall(-9, -99, { width: 4, height: 250 }, { hSpeed: 3 });
    game.step(3);
    expect(Math.min(...game.all(Thing).map(({ bbox }) => bbox.left))).toBeCloseTo(piston.bbox.right);
    expect(crushes()).toEqual([]);
  });

  it('do not drag a body without gravity, nor take one along in a jump across the room', () => {
    const { game, body } = scene();
    const lift = game.spawn(Lift, { y: 100, speed: 1 });
    const [beside, rider, inTheWay] = [body(20, 100), body(40, 100, { gravity: 0.5 }), body(200, 108)];
    game.step();
    lift.x = 500;
    game.step();
    lift.teleport(450, 100);
    game.step();
    expect([beside.x, rider.x, inTheWay.x]).toEqual([20, 41, 200]);
  });

  it('push a body up a slope, and crush it against a wall but not into it', () => {
    const { game, body, wall, crushes } = scene({}, ['....#', '../##', '#####']);
    const piston = wall(0, -20, { width: 4, height: 52 }, { hSpeed: 2 });
    const me = body(12, 32, { gravity: 0.5 });
    game.step(26);
    expect([me.x, me.y, crushes()]).toEqual([expect.closeTo(60), expect.closeTo(16), []]);
    game.step();
    expect(crushes().map(({ type, other, normal }) => [type, other.id, normal])).toEqual([
      ['crushedBy.wall', piston.id, { x: 1, y: 0 }],
    ]);
    game.step(20);
    expect(me.x).toBeCloseTo(60);
  });

  it('that grow push too', () => {
    const { game, body, wall } = scene();
    const [door, me] = [wall(0, 0, { width: 10, height: 40 }), body(20, 12)];
    door.tween({ xScale: 5 }, 2, 'steps');
    game.step(2);
    expect([me.x, me.y]).toEqual([54, 12]);
  });
});

describe('a mask that changes', () => {
  it('is moved out of a wall, and slides down it', () => {
    const { game, body } = scene({ mask: { x: -6, y: -14, width: 11, height: 14 } }, ['.#', '.#', '.#', '##']);
    const me = body(11, 15, { gravity: 0.3 });
    me.xScale = -1;
    game.step(40);
    expect([me.x, me.y]).toEqual([10, 48]);
  });

  it('is not caught on joints by moveAndCollide, though it stays inside', () => {
    const me = scene({ blockedBy: undefined }, ['.#', '.#', '.#', '..']).body(13, 12.6);
    me.moveAndCollide(0, 30, 'rocks');
    expect([me.x, me.y]).toEqual([13, 42.6]);
  });

  it('stays on its own side of a thin wall that it has flipped right over', () => {
    const { game, body, wall } = scene({ mask: { x: 4, width: 16, height: 8 } });
    wall(100, -50, { width: 2, height: 100 });
    const me = body(98, 0);
    me.xScale = -1;
    game.step();
    expect([me.bbox.left, me.y]).toEqual([102, 0]);
  });

  it('grows out of a corner, and off a one-way floor', () => {
    const { game, body } = scene({ mask: { radius: 4 } }, ['#...', '#...', '#===']);
    const me = body(20, 28);
    me.xScale = 3;
    game.step();
    expect([me.x, me.y]).toEqual([28, 20]);
  });

  it.each([
    ['a box, by code', FEET, (me: Instance) => (me.angle += 7)],
    [
      'a polygon, by a tween',
      polygon(-4, -12, 4, -12, 4, 0, -4, 0),
      (me: Instance) => me.angle === 0 && me.tween({ angle: 720 }, 99, 'steps'),
    ],
  ])('turns on a floor without sinking: %s', (_, mask, step) => {
    const { game, body } = scene({ mask, on: { step } }, ['.......', '#######']);
    const me = body(56, 16, { gravity: 0.3 });
    expect(Math.max(...track(game, 99, () => me.bbox.bottom))).toBeLessThan(16.5);
  });

  it('hears of a crush where there is no room, but can be tried on', () => {
    const { game, body, crushes } = scene({}, ['#####', '.....', '#####']);
    const me = body(40, 32);
    me.yScale = 2;
    me.yScale = 1;
    game.step();
    expect(crushes()).toEqual([]);
    me.yScale = 2;
    game.step();
    expect([me.x, me.y, crushes()]).toMatchObject([40, 32, [{ type: 'crushedBy.rocks', normal: { y: 1 } }]]);
  });

  it('between steps is still moved out after a load or a restore', () => {
    const { game, make, body, Thing } = scene({}, ['.#']);
    const me = body(12, 12);
    me.xScale = 2;
    const [loaded, snapshot] = [make(), game.snapshot()];
    loaded.load(game.save());
    game.step();
    game.restore(snapshot);
    const all = [game.fork(), loaded, game];
    for (const each of all) each.step();
    expect(all.map((each) => each.first(Thing)?.x)).toEqual([8, 8, 8]);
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

it('riding, pushing and flipping are the same after any load or rollback', () => {
  const step = (me: Instance) => {
    me.hSpeed = me.game.random.float(-3, 3);
    me.xScale = me.game.random.int(1, 2);
  };
  const { make, Thing } = scene({ on: { step } }, ['#......#', '#......#', '#./\\.=.#', '########']);
  const start = () => {
    const game = make();
    for (const x of [30, 60, 90]) game.spawn(Thing, { x, y: 0 }).gravity = 0.3;
    game.spawn(Lift, { x: 16, y: 10 }).startPath(
      [
        [16, 10],
        [40, 30],
      ],
      0.7,
      { end: 'reverse' },
    );
    return game;
  };
  verifyDeterminism(start, { steps: 60, saveEvery: 7, rollback: 8 });
});
