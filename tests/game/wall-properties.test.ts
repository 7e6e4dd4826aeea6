import fc from 'fast-check';
import { defineObject, type Instance, type Mask } from 'tickstage';
import { expect, it } from 'vitest';
import { BOX, makeGame, SEEDED, thing } from '../support/games.js';

const RUNS = { ...SEEDED, numRuns: Number(process.env.SEEDS ?? 80) };
const between = (min: number, max: number, parts = 10) =>
  fc.integer({ min: min * parts, max: max * parts }).map((n) => n / parts);
const several = <T>(item: fc.Arbitrary<T>, count: number) => fc.array(item, { minLength: count, maxLength: count });

/** Boxes, circles, and corners on a circle, all around the origin. */
const masks = (most: number): fc.Arbitrary<Mask> =>
  fc.oneof(
    fc.tuple(between(1, most), between(1, most)).map(([x, y]) => ({ x: -x, y: -y, width: 2 * x, height: 2 * y })),
    fc.record({ radius: between(1, most) }),
    fc.tuple(between(2, most), fc.integer({ min: 3, max: 6 }), between(0, 6)).map(([radius, sides, turn]) => ({
      points: Array.from({ length: sides }, (_, side): [number, number] => {
        const angle = turn + (side * 2 * Math.PI) / sides;
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      }),
    })),
  );
const speed = fc.tuple(between(-1, 1, 97), fc.constantFrom(0, 0.4, 3, 7, 40, 1e4)).map(([part, most]) => part * most);
const Wall = defineObject({ name: 'wall' });
const place = (me: Instance) =>
  `at ${me.x}, ${me.y} in step ${me.game.stepCount}: ${JSON.stringify([me.mask, me.bbox])}`;

/** A pen of thin walls, from −100 to 100. */
function pen(game: Instance['game']): void {
  for (const side of [-101, 100]) {
    game.spawn(Wall, { x: side, y: -110 }).mask = { width: 1, height: 220 };
    game.spawn(Wall, { x: -110, y: side }).mask = { width: 220, height: 1 };
  }
}

function expectFree(me: Instance): void {
  if (me.placeMeeting(me.x, me.y, Wall))
    expect.fail(`inside ${JSON.stringify(me.instancePlace(me.x, me.y, Wall)?.bbox)} ${place(me)}`);
  if (Math.max(Math.abs(me.x), Math.abs(me.y)) > 100) expect.fail(`beyond the pen ${place(me)}`);
}

it('a body of any shape never ends inside or beyond walls of any shape, though it flips and turns', () => {
  const wall = fc.record({ x: between(-100, 100), y: between(-100, 100), mask: masks(30) });
  const deed = fc.record({
    hSpeed: speed,
    vSpeed: speed,
    xScale: fc.constantFrom(1, 1, -1, 1.5),
    angle: fc.constantFrom(0, 0, 0, 30),
  });
  const body = fc.record({ mask: masks(8), gravity: fc.constantFrom(0, 0.4), cornerNudge: fc.constantFrom(0, 3) });
  fc.assert(
    fc.property(several(wall, 14), body, several(deed, 40), (walls, { gravity, ...settings }, deeds) => {
      let crushed = false;
      const Thing = thing({ ...settings, blockedBy: ['wall'], on: { 'crushedBy.wall': () => (crushed = true) } });
      const game = makeGame([Thing, Wall]);
      for (const { mask, ...at } of walls) game.spawn(Wall, at).mask = mask;
      for (const inTheWay of game.queryRect(-10, -10, 20, 20, Wall)) inTheWay.destroy();
      pen(game);
      const me = Object.assign(game.spawn(Thing), { gravity });
      for (const each of deeds) {
        Object.assign(me, each);
        game.step(1, { draw: false });
        if (crushed) return;
        expectFree(me);
      }
    }),
    RUNS,
  );
});

it('moving walls never leave a body inside them or beyond the pen, unless it hears of a crush', () => {
  const how = fc.constantFrom('velocity', 'step', 'endStep');
  const mover = fc.record({
    x: between(-90, 90),
    y: between(-90, 90),
    mask: masks(25),
    h: between(-6, 6),
    v: between(-6, 6),
    how,
    spin: fc.constantFrom(0, 0, 2),
  });
  const steer = several(fc.tuple(between(-3, 3), between(-3, 3)), 6);
  let [steps, crushes] = [0, 0];
  fc.assert(
    fc.property(several(mover, 5), masks(8), fc.constantFrom(0, 0.4), steer, (movers, mask, gravity, steering) => {
      let crushed = false;
      const moveIn = (phase: string) => (me: Instance) => {
        if (me.vars.how === phase)
          Object.assign(me, { x: me.x + me.vars.h, y: me.y + me.vars.v, angle: me.angle + me.vars.spin });
      };
      const Mover = defineObject({
        name: 'mover',
        parent: Wall,
        on: { step: moveIn('step'), endStep: moveIn('endStep') },
      });
      const Thing = thing({ mask, blockedBy: ['wall'], on: { 'crushedBy.*': () => (crushed = true) } });
      const game = makeGame([Thing, Wall, Mover]);
      for (const { mask, x, y, ...vars } of movers) {
        const velocity = vars.how === 'velocity' && { hSpeed: vars.h, vSpeed: vars.v };
        Object.assign(game.spawn(Mover, { x, y }), { mask, vars }, velocity);
      }
      for (const inTheWay of game.queryRect(-10, -10, 20, 20, Wall)) inTheWay.destroy();
      pen(game);
      const me = Object.assign(game.spawn(Thing), { gravity });
      for (let step = 0; step < 48; step++, steps++) {
        if (step % 8 === 0) [me.hSpeed, me.vSpeed] = steering[step / 8];
        game.step(1, { draw: false });
        if (crushed) return void crushes++;
        expectFree(me);
      }
    }),
    RUNS,
  );
  // Telling of a crush at every touch would pass the rest.
  expect(crushes).toBeLessThan(RUNS.numRuns / 4);
  expect(steps).toBeGreaterThan(RUNS.numRuns * 40);
});

it('a thin wall at any speed keeps a body ahead of it', () => {
  fc.assert(
    fc.property(masks(8), between(0.1, 500), between(-3, 3), fc.boolean(), (mask, hSpeed, own, isOlder) => {
      const Thing = thing({ mask, blockedBy: ['wall'] });
      const game = makeGame([Thing, Wall]);
      const spawnWall = () =>
        Object.assign(game.spawn(Wall, { x: -20, y: -50 }), { mask: { width: 1, height: 100 }, hSpeed });
      const older = isOlder && spawnWall();
      const me = game.spawn(Thing);
      const wall = older || spawnWall();
      for (let step = 0; step < 20; step++) {
        me.hSpeed = own;
        game.step(1, { draw: false });
        expect(me.bbox.left).toBeGreaterThan(wall.bbox.right - 1e-6);
      }
    }),
    RUNS,
  );
});

it('a walker crosses any hills of tiles at an even pace, and never leaves the ground', () => {
  const FLIP_X = 0x80000000;
  const slope = {
    shapes: [
      {
        points: [
          [0, 16],
          [16, 0],
          [16, 16],
        ] as [number, number][],
      },
    ],
  };
  const sets = [{ sprite: 'rock', tiles: { 1: slope } }];
  const pace = fc.oneof(fc.constantFrom(1, 2, 4), between(0.5, 6, 100));
  fc.assert(
    fc.property(
      several(fc.integer({ min: -1, max: 1 }), 12),
      masks(7),
      pace,
      fc.boolean(),
      (rises, mask, pace, back) => {
        const [columns, rows] = [16, 28];
        const cells = new Uint32Array(columns * rows);
        let level = 14;
        for (const [column, rise] of [0, 0, ...rises, 0, 0].entries()) {
          if (rise > 0) cells[--level * columns + column] = 2;
          if (rise < 0) cells[level++ * columns + column] = 2 + FLIP_X;
          for (let row = level + Number(rise > 0); row < rows; row++) cells[row * columns + column] = 1;
        }
        // A polygon's own sides may be steeper than the hills.
        const Thing = thing({ mask, blockedBy: ['hills'], maxSlope: 'points' in mask ? 89 : undefined });
        const game = makeGame([Thing], {
          sprites: [{ name: 'rock', image: 'rock.png', ...BOX, frames: 2 }],
          rooms: [
            {
              name: 'land',
              layers: [{ name: 'hills', tiles: { tileWidth: 16, tileHeight: 16, columns, cells, sets } }],
            },
          ],
        });
        const me = Object.assign(game.spawn(Thing, { x: back ? 240 : 16, y: -20 }), { gravity: 0.3 });
        me.moveAndCollide(0, 999, 'hills');
        for (let way = 0; way < 220; way += pace) {
          const from = me.x;
          me.hSpeed = back ? -pace : pace;
          game.step(1, { draw: false });
          if (Math.abs(Math.abs(me.x - from) - pace) > 1e-6) expect.fail(`held up ${place(me)}`);
          if (!me.sweep(0, 0.01)) expect.fail(`in the air ${place(me)}`);
          if (me.placeMeeting(me.x, me.y, 'hills')) expect.fail(`in the ground ${place(me)}`);
        }
      },
    ),
    RUNS,
  );
});
