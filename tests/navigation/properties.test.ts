import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../support/games.js';
import { Crate, gameOn, gridOf, TILE } from './support.js';

const [COLUMNS, ROWS] = [9, 7];
const CELLS = Array.from({ length: COLUMNS * ROWS }, (_, i) => [i % COLUMNS, Math.floor(i / COLUMNS)] as const);
const maps = fc.array(fc.string({ unit: fc.constantFrom(...'.....##37'), minLength: COLUMNS, maxLength: COLUMNS }), {
  minLength: ROWS,
  maxLength: ROWS,
});
const cells = fc.constantFrom(...CELLS);
const rules = fc.record({
  diagonal: fc.constantFrom(false, true, 'cutCorners', 'always'),
  diagonalCost: fc.constantFrom(1, Math.SQRT2, 2),
});

/** What one step costs by the manual, with no code of the engine's. */
function stepCost(map, { diagonal, diagonalCost }, [x, y], [toX, toY]) {
  const costAt = (column, row) => (map[row][column] === '#' ? Infinity : Number(map[row][column]) || 1);
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  if (Math.max(across, down) !== 1) return Infinity;
  if (across + down === 1) return costAt(toX, toY);
  const open = [costAt(toX, y), costAt(x, toY)].filter(Number.isFinite).length;
  const needed = { false: 3, true: 2, cutCorners: 1, always: 0 }[diagonal];
  return open >= needed ? diagonalCost * costAt(toX, toY) : Infinity;
}

function dijkstra(map, rule, start) {
  const costs = new Map(CELLS.map((cell) => [cell, cell === start ? 0 : Infinity]));
  for (const left = new Set(CELLS); left.size > 0; ) {
    const here = [...left].reduce((a, b) => (costs.get(b)! < costs.get(a)! ? b : a));
    left.delete(here);
    for (const next of left)
      costs.set(next, Math.min(costs.get(next)!, costs.get(here)! + stepCost(map, rule, here, next)));
  }
  return costs;
}

const costOf = (map, rule, path) => path.slice(1).reduce((sum, cell, i) => sum + stepCost(map, rule, path[i], cell), 0);

test('paths, reach and flow fields agree with a plain Dijkstra', () => {
  fc.assert(
    fc.property(maps, rules, cells, cells, fc.nat(9), (map, rule, start, goal, limit) => {
      const grid = gridOf(gameOn(map), { ...rule, costs: { ground: 'cost' } });
      const costs = dijkstra(map, rule, start);
      const best = costs.get(goal)!;

      const path = grid.path(start, goal);
      expect(path && [path[0], path.at(-1)]).toEqual(best === Infinity ? undefined : [start, goal]);
      if (path) expect(costOf(map, rule, path)).toBeCloseTo(best, 9);

      const reached = Object.fromEntries(grid.reach(start, limit).map(({ cell, cost }) => [cell, cost.toFixed(9)]));
      const within = [...costs].filter(([, cost]) => cost <= limit + 1e-9);
      expect(reached).toEqual(Object.fromEntries(within.map(([cell, cost]) => [cell, cost.toFixed(9)])));

      if (map[goal[1]][goal[0]] === '#') return;
      const field = grid.flowField(goal);
      expect(field.cost(start)).toBeCloseTo(best, 9);
      const walked = [start];
      for (let next = field.next(start); next; next = field.next(next)) walked.push(next);
      if (best === Infinity) expect(walked).toEqual([start]);
      else expect([walked.at(-1), costOf(map, rule, walked)]).toEqual([goal, expect.closeTo(best, 9)]);
    }),
    SEEDED,
  );
});

test('sight is mutual, and is cut where the line passes through a wall', () => {
  fc.assert(
    fc.property(maps, cells, cells, (map, a, b) => {
      const grid = gridOf(gameOn(map));
      const isWall = ([x, y]) => map[y][x] === '#' && ![`${a}`, `${b}`].includes(`${[x, y]}`);
      // Samples that miss every corner; and the same line shifted to either side of those.
      const line = (shift) =>
        Array.from({ length: 500 }, (_, i) =>
          [0, 1].map((axis) =>
            Math.floor(a[axis] + 0.5 + ((b[axis] - a[axis]) * (i + 0.37)) / 500 + (axis ? shift : 0)),
          ),
        );
      const sees = grid.lineOfSight(a, b);
      expect(grid.lineOfSight(b, a)).toBe(sees);
      if (line(0).some(isWall as any)) expect(sees).toBe(false);
      if ([-0.04, 0.04].some((shift) => !line(shift).some(isWall as any))) expect(sees).toBe(true);
    }),
    SEEDED,
  );
});

test('a game that has asked all along answers as one that has just loaded, or a fork', () => {
  const deeds = fc.array(fc.tuple(fc.nat(7), cells, cells), { maxLength: 14, size: 'max' });
  fc.assert(
    fc.property(maps, deeds, (map, list) => {
      const ask = (game, from, to) => {
        const grid = gridOf(game, { costs: { ground: 'cost' } });
        const field = grid.flowField(to);
        return [
          grid.path(from, to),
          grid.reach(from, 4),
          field.cost(from),
          field.next(from),
          grid.lineOfSight(from, to),
        ];
      };
      const game = gameOn(map);
      let snapshot = game.snapshot();
      let save = game.save();
      for (const [deed, [column, row], to] of list) {
        const place = { x: column * TILE + row, y: row * TILE };
        const crate = game.first(Crate);
        [
          () => game.room.tiles('walls').set(column, row, 1 - game.room.tiles('walls').get(column, row)),
          () => game.spawn(Crate, place),
          () => crate && Object.assign(crate, place),
          () => (row % 2 ? crate?.destroy() : crate?.deactivate()),
          () => ([snapshot, save] = [game.snapshot(), game.save()]),
          () => game.restore(snapshot),
          () => game.load(save),
          () => [game.restartRoom(), game.step()],
        ][deed]();
        const fresh = gameOn(map);
        fresh.load(game.save());
        const answers = ask(game, to, CELLS[31]);
        expect(answers).toEqual(ask(fresh, to, CELLS[31]));
        expect(answers).toEqual(ask(game.fork(), to, CELLS[31]));
      }
    }),
    { ...SEEDED, numRuns: 25 },
  );
});
