import { gridGame, hasFault, type Planted } from './kit.js';

const won = { goals: { won: (game: { globals: Record<string, unknown> }) => game.globals.won } };

export const dungeon: Planted = {
  name: 'dungeon',
  bug: 'The only key can be spent on a cupboard',
  make: (isMended) =>
    gridGame(
      ['@.#...#k', '#.#.#.#.', '#...#...', '#.#####C', '#D.*###.'],
      { keys: 0, taken: false, opened: '' },
      ({ game }, mark) => {
        const { globals } = game;
        if (mark === 'k' && !globals.taken) Object.assign(globals, { keys: 1, taken: true });
        if (mark === '*') globals.won = true;
        if (!'CD'.includes(mark) || globals.opened.includes(mark)) return true;
        if (globals.keys === 0) return false;
        if (mark === 'D' || !isMended) globals.keys--;
        globals.opened = [...globals.opened, mark].sort().join('');
        return true;
      },
    ),
  options: won,
  isFound: ({ deadEnds }) => deadEnds.some(({ lastInput }) => lastInput?.includes('down')),
  isMet: ({ globals }) => globals.opened === 'C' && globals.keys === 0,
};

export const crates: Planted = {
  name: 'crates',
  bug: 'A crate can be pushed into a niche, from which nothing gets it back',
  make: (isMended) =>
    gridGame(['##n###', '@....*', '#...##'], { crate: '2,1' }, ({ game: { globals } }, _, square, dx, dy) => {
      if (square !== globals.crate) return true;
      const [column, row] = square.split(',').map(Number);
      const to = `${column + dx},${row + dy}`;
      if (!(dx > 0 && column < 5) && !(to === '2,0' && !isMended)) return false;
      Object.assign(globals, { crate: to, won: to === '5,1' });
      return true;
    }),
  options: won,
  isFound: ({ deadEnds }) => deadEnds.some(({ lastInput }) => lastInput?.includes('up')),
  isMet: ({ globals }) => globals.crate === '2,0',
};

const MAZE = [
  '@....#.......#......a',
  '####.#.#####.#.######',
  '.....#.#...#.#......^',
  '.#####.#.#.#.######.#',
  '.......#b#.#........#',
  '^#######.#.####.#####',
  '#c.......#...........',
  '###################.#',
  '*...................#',
];

export const maze: Planted = {
  name: 'maze',
  bug: 'The altar at the far end fails for whoever brings all three relics. Pits lead back to the start',
  make: (isMended) =>
    gridGame(MAZE, { relics: '' }, (me, mark) => {
      const { globals } = me.game;
      if ('abc'.includes(mark)) globals.relics = [...new Set([...globals.relics, mark])].sort().join('');
      const blessings = ['none', 'luck', 'strength', ...(isMended ? ['glory'] : [])];
      if (mark === '*') globals.won = blessings[globals.relics.length].length > 0;
      if (mark !== '^') return true;
      globals.relics = '';
      me.teleport(0, 0);
      return false;
    }),
  options: won,
  isFound: hasFault("reading 'length'"),
};
