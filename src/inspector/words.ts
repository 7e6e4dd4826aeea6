import type { AnyInstance } from '../index.js';
import type { GameInspection, StateNode } from '../inspection/index.js';

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Such as `slime 7`. */
export function labelOf({ object, id }: AnyInstance): string {
  return `${object.name} ${id}`;
}

/** The innermost active states. */
export function stateOf(active: readonly StateNode[]): string {
  const leaves = active.filter((node) => node.parent && Object.keys(node.states).length === 0);
  return leaves.map((node) => (leaves.length > 1 ? node.key : node.path.join('.'))).join(' · ');
}

/** Why an instance takes no part in the game, if it does not. */
export function statusOf(me: AnyInstance, inspection: GameInspection): string {
  if (me.faulted) return 'faulted';
  return me.active ? '' : inspection.isInOtherRoom(me) ? 'in another room' : 'deactivated';
}
