import * as v from 'valibot';
import { TickstageError } from '../base/errors.js';
import type { Coverage } from '../dom/coverage.js';
import type { Move } from './moves.js';
import type { Search } from './search.js';
import type { Trail } from './trails.js';
import type { ExploreReport } from './types.js';

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Finite = v.pipe(v.number(), v.finite());
/** Each entry is a move, after the number of the entry that it follows. The start is 0, and the first entry 1. */
const Entries = v.array(
  v.tuple([
    Count,
    v.object({
      steps: v.pipe(Count, v.minValue(1), v.maxValue(1_000_000)),
      held: v.array(v.string()),
      tap: v.optional(v.literal(true)),
      draw: v.optional(v.literal(true)),
      point: v.optional(v.nullable(v.tuple([Finite, Finite, v.string()]))),
      advance: v.optional(v.string()),
      choose: v.optional(v.tuple([v.string(), Count])),
      seat: v.optional(Count),
      event: v.optional(v.string()),
    }),
  ]),
);

type Entry = readonly [after: number, move: Move];

function entriesOf(text: string): Entry[] {
  try {
    const entries = v.parse(Entries, JSON.parse(text));
    if (entries.every(([after], index) => after <= index)) return entries;
  } catch {
    // Refused below.
  }
  throw new TickstageError("The report's frontier is damaged, so no search can go on from it. Start a new one.");
}

/** The ways to these trails, as one tree. */
export function frontierOf(trails: readonly Trail[]): string {
  const numbers = new Map<Trail | undefined, number>();
  const entries: Entry[] = [];
  for (const trail of trails) {
    const fresh: Trail[] = [];
    for (let each = trail; each.parent && !numbers.has(each); each = each.parent) fresh.push(each);
    for (const each of fresh.reverse())
      numbers.set(each, entries.push([numbers.get(each.parent) ?? 0, each.move as Move]));
  }
  return JSON.stringify(entries);
}

export function joinFrontiers(texts: readonly string[]): string {
  let all: Entry[] = [];
  for (const text of texts) {
    const offset = all.length;
    all = all.concat(entriesOf(text).map(([after, move]) => [after && after + offset, move]));
  }
  return JSON.stringify(all);
}

/** Plays it all again. So all that is reported was found in the game as it is now, even if that has been edited. */
export async function playFrontier(search: Search, { frontier, coverage }: ExploreReport): Promise<void> {
  const { trails, harness } = search;
  const namesIn = ({ rooms, charts, stories }: Coverage): string[] =>
    [...rooms, ...charts, ...stories].map(({ name }) => name);
  const ours = namesIn(harness.coverage.read());
  if (!namesIn(coverage).some((name) => ours.includes(name)))
    throw new TickstageError('The report to go on from is of another game: they share no room, statechart or story.');
  const played = [trails.start];
  let current: Trail | undefined;
  for (const [after, move] of entriesOf(frontier)) {
    if (played[after] !== current) await search.goTo(played[after]);
    current = await trails.play(played[after], move);
    search.note(current);
    if (played.push(current) % 16 === 0) trails.keep(current);
  }
}
