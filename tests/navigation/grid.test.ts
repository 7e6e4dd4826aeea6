import { defineObject, verifyDeterminism } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { describe, expect, test } from 'vitest';
import { worldOf } from '../../src/game/game.js';
import { Reload } from '../../src/hot/reload.js';
import { makeGame } from '../support/games.js';
import { Crate, gameOn, gridOf, layersOf, middle, Pawn, roomOf, SPRITES, TILE } from './support.js';

const DOORWAY = ['..#..', '.....', '..#..'];
const text = (path) => path?.map((cell) => cell.join('')).join(' ');

describe('paths', () => {
  // Recordings depend on these choices.
  test('ties break in one way', () => {
    const game = gameOn(['....', '....', '....']);
    expect(text(gridOf(game, { diagonal: false }).path([0, 0], [3, 2]))).toBe('00 01 02 12 22 32');
    expect(text(gridOf(game).path([0, 0], [3, 2]))).toBe('00 11 22 32');
    expect(gridOf(game).flowField([3, 2]).next([0, 0])).toEqual([1, 0]);
    expect(
      text(
        gridOf(game, { diagonal: false })
          .reach([1, 1], 1)
          .map(({ cell }) => cell),
      ),
    ).toBe('11 10 01 21 12');
  });

  test('a budget counts cells, and "nearest" gives the best so far', () => {
    const grid = gridOf(gameOn(['......#.']));
    expect(grid.path([0, 0], [5, 0], { maxNodes: 6 })).toHaveLength(6);
    expect(grid.path([0, 0], [5, 0], { maxNodes: 3 })).toBeUndefined();
    expect(text(grid.path([0, 0], [5, 0], { maxNodes: 3, nearest: true }))).toBe('00 10 20');
    expect(grid.path([0, 0], [7, 0], { nearest: true })?.at(-1)).toEqual([5, 0]);
    expect(grid.path([0, 0], [6, 0], { nearest: true })?.at(-1)).toEqual([5, 0]);
  });

  test('open ground costs a search only the cells of its path', () => {
    const grid = gridOf(gameOn(Array(60).fill('.'.repeat(60))));
    expect(grid.path([0, 0], [59, 31], { maxNodes: 60 })).toHaveLength(60);
  });

  test('a road that costs less than 1 is worth a detour', () => {
    const game = gameOn(['.....', '.....']);
    for (let column = 0; column < 5; column++) game.room.tiles('walls').set(column, 1, 1);
    const grid = gridOf(game, { blockedBy: [], costs: { walls: 0.25 }, diagonal: false });
    expect(text(grid.path([0, 0], [4, 0]))).toBe('00 01 11 21 31 41 40');
  });

  test('a blocker starts from its own cell, given as itself', () => {
    const game = gameOn(DOORWAY);
    const grid = gridOf(game, { blockedBy: Pawn });
    const pawn = game.spawn(Pawn, middle(1, 1));
    expect(grid.cost(pawn)).toBe(Infinity);
    expect(grid.pointsOf(grid.path(pawn, [2, 1])!)).toEqual([
      [24, 24],
      [40, 24],
    ]);
  });

  test('no sight slips between diagonal walls', () => {
    expect(gridOf(gameOn(['.#', '#.'])).lineOfSight([0, 0], [1, 1])).toBe(false);
    expect(gridOf(gameOn(['.#', '..'])).lineOfSight([0, 0], [1, 1])).toBe(true);
  });
});

describe('cells', () => {
  test('a floor blocks where it is empty, and the highest cost counts', () => {
    const game = gameOn(['. 35']);
    const grid = gridOf(game, { floor: 'ground', costs: { ground: 'cost', pawn: 4 } });
    for (const column of [2, 3]) game.spawn(Pawn, middle(column, 0));
    expect([0, 1, 2, 3, 4].map((column) => grid.cost([column, 0]))).toEqual([1, Infinity, 4, 5, Infinity]);
  });

  test('a mask blocks the cells that it overlaps, and not those that it touches', () => {
    const Barrel = defineObject({ name: 'barrel', parent: Crate });
    const game = gameOn(['....'], [Barrel]);
    const barrel = game.spawn(Barrel, { x: TILE });
    const blocked = () => [0, 1, 2, 3].filter((column) => gridOf(game).cost([column, 0]) === Infinity);
    expect(blocked()).toEqual([1]);
    barrel.x += 3;
    expect(blocked()).toEqual([1, 2]);
    barrel.xScale = 2;
    expect(blocked()).toEqual([1, 2, 3]);
  });

  test('tiles block with their boxes, on cells of any size, offset and start', () => {
    const sets = [
      { sprite: 'tiles', tiles: { 0: { boxes: [{ x: 0, y: 0, width: 8, height: 8 }] }, 1: { boxes: [] } } },
    ];
    const tiles = { tileWidth: TILE, tileHeight: TILE, columns: 3, cells: [2, 1, 2], start: [-1, 0], sets };
    const rooms = [{ name: 'map', width: 48, height: 16, layers: [{ name: 'walls', tiles, offset: [16, 0] }] }];
    const game = gameOn(['.'], [], { rooms });
    expect([-1, 0, 1].map((column) => gridOf(game).cost([column, 0]))).toEqual([1, Infinity, 1]);
    expect(gridOf(game).pointOf([-1, 0])).toEqual({ x: 8, y: 8 });
    expect(text(gridOf(game, { cellSize: 8, diagonal: false }).path([1, 0], [3, 0]))).toBe('10 11 21 31 30');
  });

  test('a grid that is held follows a blocker that has moved unwatched, and the room', () => {
    const game = gameOn(DOORWAY, [], { rooms: [roomOf('map', DOORWAY), roomOf('hall', ['.......'])] });
    const grid = gridOf(game);
    const crate = game.spawn(Crate, { x: 2 * TILE, y: TILE });
    expect(grid.path([0, 0], [4, 0])).toBeUndefined();
    game.step(200);
    crate.vSpeed = TILE;
    game.step();
    expect(grid.path([0, 0], [4, 0])).toBeDefined();
    game.gotoRoom('hall');
    game.step();
    expect([grid.columns, grid.rows, grid.path([0, 0], [6, 0])?.length]).toEqual([7, 1, 7]);
  });

  test('a grid that is held follows an edited map and an edited mask', () => {
    const game = gameOn(['.....']);
    const grid = gridOf(game);
    const costs = () => [0, 1, 2, 3, 4].map((column) => grid.cost([column, 0]));
    game.spawn(Crate);
    expect(costs()).toEqual([Infinity, 1, 1, 1, 1]);
    const objects = [defineObject({ name: 'crate', mask: { width: 2 * TILE, height: TILE } })];
    new Reload(worldOf(game), { ...worldOf(game).options, objects, rooms: [roomOf('map', ['...#.'])] }).apply();
    expect(costs()).toEqual([Infinity, Infinity, 1, Infinity, 1]);
  });

  test('equal options give one grid, and options changed in place another', () => {
    const nav = gameOn(DOORWAY).plugin(navigation);
    const options = { blockedBy: ['crate'], costs: { walls: 2 } };
    const grid = nav.grid(options);
    expect(nav.grid({ costs: { walls: 2 }, blockedBy: Crate })).toBe(grid);
    options.costs.walls = 3;
    expect([grid.cost([2, 0]), nav.grid(options).cost([2, 0])]).toEqual([2, 3]);
  });
});

describe('flow fields', () => {
  const MAZE = ['....#....', '.##.#.##.', '.#..#..#.', '.#.###.#.', '.#.....#.'];
  const Chaser = defineObject({
    name: 'chaser',
    mask: { x: -6, y: -6, width: 12, height: 12 },
    blockedBy: ['walls'],
    separation: { radius: 3 },
    on: { step: (me) => void gridOf(me.game).flowField(me.game.first(Pawn)!).steer(me, 2) },
  });
  const instances = [
    { object: Pawn, x: 138, y: 70 },
    ...[0, 1, 2, 3].map((row) => ({ object: Chaser, ...middle(0, row) })),
  ];
  const chase = () => gameOn(MAZE, [Chaser], { rooms: [roomOf('map', MAZE, { instances })] });

  test('bodies get through a maze of narrow gaps', () => {
    const game = chase();
    game.step(260);
    expect(Math.max(...game.all(Chaser).map((me) => me.distanceTo(Pawn)))).toBeLessThan(TILE);
  });

  test('a chase is the same after any load or restore', () =>
    verifyDeterminism(chase, {
      steps: 60,
      saveEvery: 5,
      rollback: 4,
    }));

  test('in the open it heads straight for the goal and stops on it, also from off the grid', () => {
    const game = gameOn(Array(9).fill('.........'));
    const field = gridOf(game).flowField({ x: 100, y: 50 });
    const pawn = game.spawn(Pawn, { x: 20, y: 110 });
    field.steer(pawn, 5);
    expect([pawn.hSpeed, pawn.vSpeed]).toEqual([4, -3]);
    pawn.x = -50;
    game.stepUntil(() => field.steer(pawn, 7) && pawn.speed === 0, { max: 40 });
    expect([pawn.x, pawn.y]).toEqual([100, 50]);
  });

  test('it leads to the nearest goal, follows goals that move, and stops whoever has no way', () => {
    const game = gameOn(['.......#.']);
    const [left, right, lost] = [0, 6, 8].map((column) => game.spawn(Pawn, { ...middle(column, 0), speed: 1 }));
    const field = gridOf(game, { blockedBy: ['walls', Pawn] }).flowField([left, right]);
    expect([field.next([2, 0]), field.next([4, 0]), field.cost([4, 0])]).toEqual([[1, 0], [5, 0], 2]);
    right.x = middle(3, 0).x;
    expect(field.next([2, 0])).toEqual([3, 0]);
    expect([field.steer(lost, 1), lost.speed]).toEqual([false, 0]);
  });
});

test('bad input is refused by name', () => {
  const game = gameOn(DOORWAY);
  const grid = gridOf(game);
  expect(() => grid.path([0, 0], [5, 0])).toThrow(
    'The goal of a path, [5, 0], is off the grid, whose cells run from [0, 0] to [4, 2]',
  );
  expect(() => grid.flowField({ x: -1, y: 0 })).toThrow('[-1, 0] at x -1, y 0, is off the grid');
  expect(() => grid.path([0.5, 0], [1, 0])).toThrow('whole numbers');
  expect(() => grid.flowField(undefined as never)).toThrow('The goal of a flow field must be');
  expect(() => grid.reach([0, 0], Number.NaN)).toThrow('The cost of grid.reach');
  expect(() => grid.pointsOf(undefined as never)).toThrow('Was there no path?');
  expect(() => gridOf(game, { blockedBy: 'wall' })).toThrow('Did you mean "walls"');
  expect(() => gridOf(game, { diagonals: true })).toThrow('no option "diagonals"');
  expect(() => gridOf(game, { costs: { walls: 0 } })).toThrow('The cost of "walls"');
  expect(() => gridOf(game, { costs: { crate: 'weight' } }).cost([0, 0])).toThrow('Only tiles have properties');
  expect(() =>
    makeGame([], { plugins: [navigation] })
      .plugin(navigation)
      .grid({})
      .has([0, 0]),
  ).toThrow('"cellSize"');

  const [ground] = layersOf(['2']);
  ground.tiles.sets[0].tiles[1].properties.cost = -1;
  const odd = makeGame([], { plugins: [navigation], sprites: SPRITES, rooms: [{ name: 'odd', layers: [ground] }] });
  const ask = () =>
    odd
      .plugin(navigation)
      .grid({ costs: { ground: 'cost' } })
      .cost([0, 0]);
  for (const _ of [1, 2]) expect(ask).toThrow('The "cost" of tile 2 in layer "ground"');
});
