import { boss, fighter, gunner, rhythm, runner } from './action.js';
import { crates, dungeon, maze } from './grids.js';
import type { Planted } from './kit.js';
import { cards, ferry, shop } from './pages.js';

export const PLANTED: readonly Planted[] = [
  fighter,
  dungeon,
  gunner,
  boss,
  ferry,
  shop,
  runner,
  crates,
  maze,
  rhythm,
  cards,
];
