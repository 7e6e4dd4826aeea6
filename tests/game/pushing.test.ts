import { type Instance, verifyDeterminism } from 'tickstage';
import { describe, expect, it } from 'vitest';
import { track } from '../support/games.js';
import { FEET, Lift, polygon, scene } from './wall-scene.js';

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
    ['a box, by a tween', FEET, (me: Instance) => me.angle === 0 && me.tween({ angle: 720 }, 99, 'steps')],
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

  it('while it is deactivated is moved out when it is back', () => {
    const { game, body } = scene({}, ['.#']);
    const me = body(12, 12);
    me.deactivate();
    for (const xScale of [1.5, 2]) {
      me.xScale = xScale;
      game.step();
    }
    game.restore(game.snapshot());
    me.activate();
    game.step();
    expect(me.x).toBe(8);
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
