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

/** An event as its author would name it, without XState's prefixes and ids. */
export function eventName(type: string): string {
  const delay = /^xstate\.after\.(\d+(?:\.\d+)?(?: steps?)?|[^.]+)\./.exec(type)?.[1];
  if (delay) return `after ${delay}${Number.isNaN(Number(delay)) ? '' : ' ms'}`;
  if (type.startsWith('xstate.done.state.')) return 'done';
  const child = /^xstate\.(done|error|snapshot)\.(?:actor\.)?(.*)/.exec(type);
  // An `invoke` without an id is numbered, and named after its state.
  if (child) return /^\d+\./.test(child[2]) ? child[1] : `${child[1]}: ${child[2]}`;
  return type;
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
