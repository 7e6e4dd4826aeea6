import { definePath, type PathDefinition } from 'tickstage';
import { expect, it } from 'vitest';
import { alone, noteStep, track } from '../support/games.js';

function walker(points: PathDefinition['points'], more: Partial<PathDefinition> = {}) {
  const ends: number[] = [];
  const me = alone({ on: { pathEnd: noteStep(ends) } }, { paths: [definePath({ name: 'way', points, ...more })] });
  return { me, ends, walk: (steps: number) => track(me.game, steps, () => [me.x, me.y]) };
}

const LINE = [
  [100, 50],
  [164, 50],
] as const;
const SQUARE = [
  [0, 0],
  [100, 0],
  [100, 100],
  [0, 100],
] as const;
const ENDS = ['stop', 'restart', 'continue', 'reverse'] as const;

it.each([
  ['stop', 164, 164],
  ['restart', 108, 132],
  ['continue', 172, 196],
  ['reverse', 156, 132],
] as const)('a path that ends with "%s" goes to %d, then %d', (end, ...xs) => {
  const { me, ends, walk } = walker(LINE);
  me.startPath('way', 24, { end });
  expect(walk(4).map(([x]) => x)).toEqual([124, 148, ...xs]);
  expect(ends).toEqual([3]);
});

it('a path can be walked backwards, from where the instance is, and left', () => {
  const { me, walk } = walker(LINE);
  me.startPath('way', -24, { relative: true });
  expect([...walk(1), me.direction]).toEqual([[-24, 0], 180]);
  me.endPath();
  expect(walk(1)).toEqual([[-24, 0]]);
});

it('a closed path leads back to its start', () => {
  const { me, ends, walk } = walker(SQUARE, { closed: true });
  me.startPath('way', 100, { end: 'restart' });
  expect(walk(5)).toEqual([...SQUARE.slice(1), ...SQUARE.slice(0, 2)]);
  expect(ends).toEqual([4]);
});

it.each([false, true])('a smooth path (closed: %s) curves through its points at an even speed', (closed) => {
  const { me, ends, walk } = walker(SQUARE, { smooth: true, closed });
  me.startPath('way', 1);
  const all = walk(500);
  const places = [[0, 0], ...all.slice(0, ends[0])];
  const distance = ([x, y]: readonly number[], [u, v]: readonly number[]) => Math.hypot(x - u, y - v);
  for (const corner of SQUARE) expect(Math.min(...places.map((place) => distance(place, corner)))).toBeLessThan(0.51);
  for (let i = 1; i < places.length - 1; i++) expect(distance(places[i - 1], places[i])).toBeCloseTo(1, 1);
  expect(Math.max(...places.map(([x]) => x))).toBeGreaterThan(110);
  expect(places.at(-1)).toEqual(SQUARE[closed ? 0 : 3]);
});

it.each(ENDS)('a path of no length ends once, even with "%s"', (end) => {
  const { me, ends, walk } = walker(
    [
      [5, 5],
      [5, 5],
    ],
    { smooth: true, closed: true },
  );
  me.startPath('way', 2, { end });
  expect([walk(3)[2], ends]).toEqual([[5, 5], [1]]);
});

it.each(ENDS)('a huge speed gives one pathEnd a step with "%s"', (end) => {
  const { me, ends, walk } = walker(LINE);
  me.startPath('way', 1e15 + 8, { end });
  expect(walk(1)[0][0]).toBe({ stop: 164, restart: 108, continue: 1e15 + 108, reverse: 108 }[end]);
  expect(ends).toEqual([1]);
});

it('a path needs points that are numbers', () => {
  expect(() => walker([])).toThrow('at least one point');
  expect(() => walker([[0, Number.NaN]])).toThrow('A y of path "way"');
});
