import { getOrMake } from '../base/collections.js';
import type { Vertex } from './exhaust.js';
import type { Move } from './moves.js';
import type { Search } from './search.js';
import type { Trail } from './trails.js';

export const MOST_DEAD_ENDS = 5;

export interface FoundDeadEnd {
  /** The last of them is the one before which the game could be won, if it is known that it ever could. */
  readonly moves: readonly Move[];
  readonly proved: boolean;
  readonly couldWin: boolean;
  readonly situation: string;
}

/** The items, and all that `next` leads to from them. */
export function closure<T>(items: Iterable<T>, next: (item: T) => Iterable<T> | undefined): Set<T> {
  const all = new Set(items);
  for (const item of all) for (const other of next(item) ?? []) all.add(other);
  return all;
}

/** Tells one mistake from another: by what its last move changes, whatever was done before. Leaves the game after it. */
export async function mistakeOf(search: Search, trail: Trail): Promise<string> {
  const { situations } = search;
  await search.goTo(trail.parent ?? trail);
  const before = new Set(situations.facts);
  await search.goTo(trail);
  const changes = situations.facts.filter((fact) => !before.has(fact) && fact.lasts).map(({ id }) => id);
  return changes.length > 0 ? changes.sort().join() : `stage ${situations.stage}`;
}

/** The dead ends of a game whose every situation is known. Each is entered by the last move of a shortest way. */
export async function knownDeadEnds(search: Search, vertices: readonly Vertex[]): Promise<FoundDeadEnd[]> {
  const sources = new Map<Vertex, Vertex[]>();
  for (const vertex of vertices) for (const next of vertex.next) getOrMake(sources, next, () => []).push(vertex);
  const leadingTo = (isEnd: (vertex: Vertex) => boolean): Set<Vertex> =>
    closure(vertices.filter(isEnd), (vertex) => sources.get(vertex));
  // What would follow a fault, once that is mended, is not known.
  const [alive, doubtful] = [leadingTo(({ wins }) => wins), leadingTo(({ faults }) => faults)];
  const found = new Map<string, FoundDeadEnd>();
  const told = new Set<Vertex>();
  const tell = async (vertex: Vertex, couldWin: boolean): Promise<void> => {
    for (const each of closure([vertex], ({ next }) => next)) told.add(each);
    const mistake = await mistakeOf(search, vertex.trail);
    const proved = !doubtful.has(vertex);
    const situation = search.situations.describe(true);
    getOrMake(found, mistake, () => ({ moves: vertex.trail.moves, proved, couldWin, situation }));
  };
  const [start] = vertices;
  if (start.trail.isDone) return [];
  if (alive.has(start)) {
    // Play that has reached a goal or an ending is over, so a way through one does not count.
    for (const vertex of vertices.filter(({ trail }) => !trail.isDone)) {
      const isEntry = !alive.has(vertex) && !told.has(vertex);
      if (isEntry && found.size < MOST_DEAD_ENDS) await tell(vertex, true);
    }
  } else if (!doubtful.has(start)) {
    // Nothing is to blame, so show where play comes to rest.
    await tell(vertices.at(-1) as Vertex, false);
  }
  return [...found.values()];
}
