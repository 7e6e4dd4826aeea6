import { Definition } from '../actors/definition.js';
import { oneOf, onlyKeys, positive, text } from '../base/checks.js';
import { toArray } from '../base/collections.js';
import { isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { TileGrid } from '../features/rooms/index.js';
import type { GridOptions, Obstacle } from './types.js';

const KEYS = ['blockedBy', 'floor', 'costs', 'diagonal', 'diagonalCost', 'cellSize'];
const NONE: readonly Obstacle[] = [];
const NO_COSTS: Settings['costs'] = {};

/** A grid's options, checked and copied. They hold only names, so they stay good in any room and through a hot reload. */
export interface Settings extends GridOptions {
  readonly blockedBy: readonly string[];
  readonly costs: Readonly<Record<string, number | string>>;
}

export function checkCost(cost: unknown, what: string): number {
  return cost === Infinity ? cost : positive(cost as number, what);
}

function nameOf(obstacle: Obstacle): string {
  if (typeof obstacle === 'string') return obstacle;
  if (obstacle instanceof Definition || obstacle instanceof TileGrid) return obstacle.name;
  throw new TickstageError(
    `The "blockedBy" of a navigation grid takes objects, tile layers and their names, but got ${String(obstacle)}.`,
  );
}

export function settingsOf(options: GridOptions): Settings {
  onlyKeys(options, KEYS, 'A navigation grid');
  const { blockedBy = NONE, costs = NO_COSTS, floor, diagonal = true, diagonalCost = Math.SQRT2, cellSize } = options;
  if (floor !== undefined) text(floor, 'The "floor" of a navigation grid');
  if (cellSize !== undefined) positive(cellSize, 'The "cellSize" of a navigation grid');
  if (typeof diagonal !== 'boolean') oneOf(diagonal, ['cutCorners', 'always'], 'The "diagonal" of a navigation grid');
  if (!(typeof diagonalCost === 'number' && diagonalCost >= 1 && diagonalCost <= 2)) {
    throw new TickstageError(`The "diagonalCost" of a navigation grid must be from 1 to 2, but is ${diagonalCost}.`);
  }
  if (!isPlainObject(costs)) {
    throw new TickstageError('The "costs" of a navigation grid must be a plain object, such as { mud: 3 }.');
  }
  for (const [name, cost] of Object.entries(costs)) {
    if (typeof cost !== 'string') checkCost(cost, `The cost of "${name}" in a navigation grid`);
  }
  return { ...options, blockedBy: toArray(blockedBy).map(nameOf), costs: { ...costs } };
}

/** Whether the options would give these settings. Thousands ask in each step, so it allocates nothing. */
export function isSame(settings: Settings, options: GridOptions): boolean {
  if (!options || settings.floor !== options.floor || settings.cellSize !== options.cellSize) return false;
  if (settings.diagonal !== options.diagonal || settings.diagonalCost !== options.diagonalCost) return false;
  for (const key in options) if (!(key in settings)) return false;
  const { blockedBy = NONE, costs = NO_COSTS } = options;
  let [ours, theirs] = [0, 0];
  for (const name in settings.costs)
    if (settings.costs[name] === costs?.[name]) ours++;
    else return false;
  for (const _ in costs) theirs++;
  if (ours !== theirs) return false;
  const names = settings.blockedBy;
  if (!Array.isArray(blockedBy)) return names.length === 1 && names[0] === nameOf(blockedBy as Obstacle);
  if (names.length !== blockedBy.length) return false;
  for (let i = 0; i < names.length; i++) if (names[i] !== nameOf(blockedBy[i])) return false;
  return true;
}
