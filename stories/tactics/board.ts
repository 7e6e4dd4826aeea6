import type { AnyInstance, Game } from 'tickstage';
import { type Cell, type NavigationGrid, navigation } from 'tickstage/navigation';

/** A grid follows the units by itself, so nothing here need hear of a move, a death, an undo or a load. */
type Navigating = Pick<Game, 'plugin' | 'room'>;

const GROUND = { floor: 'ground', costs: { ground: 'cost' }, diagonal: false };

/** Where a unit can step now. */
export function walkable(game: Navigating): NavigationGrid {
  return game.plugin(navigation).grid({ ...GROUND, blockedBy: ['props', 'unit'] });
}

/** The land without its units, who block neither sight nor plans. */
export function land(game: Navigating): NavigationGrid {
  return game.plugin(navigation).grid({ ...GROUND, blockedBy: 'props' });
}

export function cellOf(me: Pick<AnyInstance, 'x' | 'y'> & { game: Navigating }): Cell {
  return land(me.game).cellAt(me);
}

export function stepsBetween(a: Cell, b: Cell): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** What is taken off each blow at whoever stands there. Like `cost`, it is a property of the map's tiles. */
export function coverAt(game: Navigating, cell: Cell): number {
  return game.room.tiles('ground').properties(...cell).cover ?? 0;
}
