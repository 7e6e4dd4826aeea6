import fc from 'fast-check';
import { defineGrid, defineObject } from 'tickstage';
import { navigation } from 'tickstage/navigation';
import { describe, expect, test } from 'vitest';
import { makeGame, SEEDED } from '../support/games.js';
import { SPRITES } from './support.js';

const SIDE = 6;
const GRIDS: any[] = [
  { orientation: 'isometric' },
  { orientation: 'staggered' },
  { orientation: 'staggered', staggerAxis: 'x', staggerIndex: 'even' },
  { orientation: 'hexagonal', staggerIndex: 'even' },
  { orientation: 'hexagonal', staggerAxis: 'x', sideLength: 11 },
];
const Stone = defineObject({ name: 'stone', mask: { radius: 2 } });
/** The layer starts left of and above the origin. */
const CELLS = Array.from({ length: SIDE * SIDE }, (_, i): [number, number] => [
  (i % SIDE) - 1,
  Math.floor(i / SIDE) - 3,
]);

function yard(options, cells = Array(SIDE * SIDE).fill(0), diagonal = false) {
  const size = { tileWidth: 32, tileHeight: 16, columns: SIDE, start: [-1, -3] as const };
  const tiles = { ...size, cells, sets: [{ sprite: 'tiles' }], grid: defineGrid(options) };
  const rooms = [{ name: 'yard', layers: [{ name: 'walls', tiles, offset: [5, 70] as const }] }];
  const game: any = makeGame([Stone], { plugins: [navigation], sprites: SPRITES, rooms });
  game.start();
  const grid = game.plugin(navigation).grid({ blockedBy: ['walls', Stone], diagonal, diagonalCost: 1.5 });
  return { game, grid, walls: game.room.tiles('walls') };
}

describe.each(GRIDS)('%j', (options) => {
  test('just the cells with walls are blocked, paths are the cheapest, and sight is mutual', () => {
    const cells = fc.array(fc.constantFrom(0, 0, 0, 1), { minLength: CELLS.length, maxLength: CELLS.length });
    const check = (filled, from, diagonal) => {
      const { grid, walls } = yard(options, filled, diagonal);
      expect(CELLS.map((cell) => Number(grid.cost(cell) === Infinity))).toEqual(filled);
      const open = new Set(CELLS.filter((_, i) => !filled[i]).map(String));
      const beside = (cell) => walls.grid.neighbours(...cell).map(String);
      const costOf = (a, b) => {
        if (!open.has(String(b)) || walls.grid.distance(a, b, diagonal) !== 1) return Infinity;
        if (beside(a).includes(String(b))) return 1;
        return beside(a).every((side) => open.has(side) || !beside(b).includes(side)) ? 1.5 : Infinity;
      };
      const best = new Map([[from, 0]]);
      for (const pending = [from]; pending.length > 0; ) {
        const at = pending.shift();
        for (const next of CELLS) {
          const cost = best.get(at)! + costOf(at, next);
          if (cost < (best.get(next) ?? Infinity)) pending.push(best.set(next, cost) && next);
        }
      }
      const total = (path) => path?.slice(1).reduce((sum, cell, i) => sum + costOf(path[i], cell), 0);
      expect(CELLS.map((to) => total(grid.path(from, to)))).toEqual(CELLS.map((to) => best.get(to)));
      expect(CELLS.map((to) => grid.lineOfSight(from, to))).toEqual(CELLS.map((to) => grid.lineOfSight(to, from)));
    };
    fc.assert(fc.property(cells, fc.constantFrom(...CELLS), fc.boolean(), check), { ...SEEDED, numRuns: 8 });
  });

  test('an instance blocks the cell that it stands in, and the view across it, also after a restore', () => {
    const { game, grid, walls } = yard(options);
    const middle = walls.pointAt(2, 0);
    const [from] = walls.grid.neighbours(2, 0);
    const { x, y } = grid.pointOf(from);
    const to = grid.cellAt({ x: 2 * middle.x - x, y: 2 * middle.y - y });
    const empty = game.snapshot();
    game.spawn(Stone, middle);
    expect(CELLS.filter((cell) => grid.cost(cell) === Infinity)).toEqual([[2, 0]]);
    expect(grid.lineOfSight(from, to)).toBe(false);
    game.restore(empty);
    expect(grid.lineOfSight(from, to)).toBe(true);
  });

  test('a whole tile collides with the shape of its cell', () => {
    const { game, walls } = yard(options);
    walls.set(2, 0, 1);
    const middle = walls.pointAt(2, 0);
    const probe = game.spawn(Stone);
    probe.mask = { radius: 0.001 };
    const wrong: number[][] = [];
    for (let x = middle.x - 20.3; x < middle.x + 20; x += 1.7) {
      for (let y = middle.y - 12.125; y < middle.y + 12; y += 1.3) {
        const { column, row } = walls.cellAt(x, y);
        if (probe.placeMeeting(x, y, 'walls') !== (column === 2 && row === 0)) wrong.push([x, y]);
      }
    }
    expect(wrong).toEqual([]);
  });
});
