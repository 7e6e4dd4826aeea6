import createGraph from 'ngraph.graph';
import { aStar, nba } from 'ngraph.path';
import PF from 'pathfinding';
import { createGame } from 'tickstage';
import { type Cell, navigation } from 'tickstage/navigation';
import { compare, median, type Result, takeTurns, timed } from '../measure.js';

const SIDE = 256;
const [START, GOAL]: Cell[] = [
  [0, 0],
  [SIDE - 2, SIDE - 2],
];
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A maze dug depth first, 1 for a wall. Then so many more walls are opened, which gives it loops. */
function maze(openings: number): number[] {
  const { random } = createGame({ objects: [], seed: 1 });
  const cells = Array<number>(SIDE * SIDE).fill(1);
  const isRock = (x: number, y: number): boolean => x >= 0 && x < SIDE && cells[y * SIDE + x] === 1;
  cells[0] = 0;
  for (const trail = [[0, 0]]; trail.length > 0; ) {
    const [x, y] = trail[trail.length - 1];
    const ways = WAYS.filter(([dx, dy]) => isRock(x + 2 * dx, y + 2 * dy));
    if (ways.length === 0) trail.pop();
    else {
      const [dx, dy] = random.pick(ways);
      cells[(y + dy) * SIDE + x + dx] = cells[(y + 2 * dy) * SIDE + x + 2 * dx] = 0;
      trail.push([x + 2 * dx, y + 2 * dy]);
    }
  }
  for (let i = 0; i < openings; i++) cells[random.int(cells.length - 1)] = 0;
  return cells;
}

/** Does what need not be timed, and returns the search, which returns the length of its path. */
type Finder = () => () => number | undefined;

function ours(cells: number[]): Finder {
  const tiles = { tileWidth: 8, tileHeight: 8, columns: SIDE, cells, sets: [{ sprite: 'wall' }] };
  const game = createGame({
    objects: [],
    plugins: [navigation],
    sprites: [{ name: 'wall', image: 'wall.png', width: 8, height: 8 }],
    rooms: [{ name: 'maze', layers: [{ name: 'walls', tiles }] }],
  });
  game.start();
  return () => () => game.plugin(navigation).grid({ blockedBy: 'walls', diagonal: false }).path(START, GOAL)?.length;
}

/** Each search uses up its grid. The copying is not timed. */
function pathfinding(cells: number[]): Record<string, Finder> {
  const grid = new PF.Grid(Array.from({ length: SIDE }, (_, y) => cells.slice(y * SIDE, (y + 1) * SIDE)));
  const using =
    (finder: PF.Finder): Finder =>
    () => {
      const copy = grid.clone();
      return () => finder.findPath(...START, ...GOAL, copy).length;
    };
  return {
    'PathFinding.js, A*': using(new PF.AStarFinder()),
    'PathFinding.js, jump points': using(PF.JumpPointFinder({ diagonalMovement: PF.DiagonalMovement.Never })),
  };
}

function ngraph(cells: number[]): Record<string, Finder> {
  const graph = createGraph<{ x: number; y: number }>();
  cells.forEach((wall, index) => {
    if (wall) return;
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
    graph.addNode(index, { x, y });
    if (x > 0 && !cells[index - 1]) graph.addLink(index - 1, index);
    if (y > 0 && !cells[index - SIDE]) graph.addLink(index - SIDE, index);
  });
  const using = (make: typeof aStar): Finder => {
    const finder = make(graph, { heuristic: (a, b) => Math.abs(a.data.x - b.data.x) + Math.abs(a.data.y - b.data.y) });
    return () => () => finder.find(START[1] * SIDE + START[0], GOAL[1] * SIDE + GOAL[0]).length;
  };
  return { 'ngraph.path, A*': using(aStar), 'ngraph.path, NBA*': using(nba) };
}

function onMaze(work: string, cells: number[]): Result {
  const peers = Object.entries({ ...pathfinding(cells), ...ngraph(cells) });
  const finders = [ours(cells), ...peers.map(([, finder]) => finder)];
  const lengths = finders.map((finder) => finder()());
  if (new Set(lengths).size > 1) throw new Error(`The path finders disagree: ${lengths.join(', ')} cells.`);
  const [own, ...others] = takeTurns(
    32,
    finders.map((finder) => () => timed(finder())),
  );
  const fastest = others.map(median).indexOf(Math.min(...others.map(median)));
  return compare(`${work} / the fastest peer (${peers[fastest][0]})`, own, others[fastest], 1);
}

export function paths(): Result[] {
  return [onMaze('A path across a 256×256 maze', maze(0)), onMaze('The same maze with loops', maze(3000))];
}
