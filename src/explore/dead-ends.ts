import { getOrMake } from '../base/collections.js';
import type { Cell } from './archive.js';
import { Exhaustion, type Vertex } from './exhaust.js';
import { isAim } from './harness.js';
import { type Move, NOTHING } from './moves.js';
import type { Search } from './search.js';
import { shrink } from './shrink.js';
import type { Trail } from './trails.js';

const MOST_DEAD_ENDS = 5;
/** A situation is suspected once play from it has found nothing new for so many moves, and for half of all its moves. */
const QUIET_MOVES = 500;
const MOST_TRIAL_STEPS = 15_000;
/** A minute of waiting must not end it either. */
const LONG_WAIT: Move = { steps: 60, held: NOTHING };

export interface FoundDeadEnd {
  /** The last of them is the one before which the game could be won, if it is known that it ever could. */
  readonly moves: readonly Move[];
  readonly proved: boolean;
  readonly couldWin: boolean;
  readonly situation: string;
}

/** The items, and all that `next` leads to from them. */
function closure<T>(items: Iterable<T>, next: (item: T) => Iterable<T> | undefined): Set<T> {
  const all = new Set(items);
  for (const item of all) for (const other of next(item) ?? []) all.add(other);
  return all;
}

/** Tells one mistake from another: by what its last move changes, whatever was done before. Leaves the game after it. */
async function mistakeOf(search: Search, trail: Trail): Promise<string> {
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
    const situation = search.situations.describe();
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

/** Looks for dead ends in a game that is too large to know whole, within so many steps. */
export class Suspects {
  private readonly winning: Set<Cell>;
  /** The keys of the situations that belong to a dead end already found. */
  private readonly told = new Set<number>();
  private readonly mistakes = new Set<string>();
  private readonly until: number;

  constructor(
    private readonly search: Search,
    steps: number,
  ) {
    this.winning = closure(search.winning, ({ sources }) => sources);
    this.until = search.harness.steps + steps;
  }

  async find(): Promise<FoundDeadEnd[]> {
    const { search } = this;
    // Play that cannot leave a situation comes to it again and again.
    const cells = search.archive
      .stageCells()
      .filter((cell) => !this.winning.has(cell) && !cell.trail.isDone && !cell.trail.isSpoilt)
      .sort((a, b) => b.visits - a.visits);
    const found: FoundDeadEnd[] = [];
    for (const { trail } of cells) {
      if (search.harness.steps >= this.until || found.length >= MOST_DEAD_ENDS || (await search.isStopped())) break;
      await search.goTo(trail);
      if (this.told.has(search.situations.key)) continue;
      const keys = await this.trapped(trail);
      if (!keys || !(await this.outlastsWait(trail))) continue;
      const deadEnd = await this.blame(trail);
      for (const key of keys) this.told.add(key);
      if (deadEnd) found.push(deadEnd);
    }
    return found;
  }

  /** Finds the move that led into it, and tries to prove it. Undefined if that leads into one already found. */
  private async blame(trapped: Trail): Promise<FoundDeadEnd | undefined> {
    const { search } = this;
    const { trails, situations, harness } = search;
    await search.goTo(trapped);
    const { detail } = situations;
    const after = ({ steps }: Move): number | undefined => {
      situations.take(false);
      return situations.detail === detail ? steps : undefined;
    };
    const moves = await shrink(search, trapped.moves, { after }, MOST_TRIAL_STEPS);
    await trails.goTo(trails.start);
    let line = [trails.start];
    for (const move of moves) line.push(await trails.play(line[line.length - 1], move));
    // The key leaves things out, so the shorter way may not be as lost.
    const end = line[line.length - 1];
    if (end.isDone || !(await this.trapped(end))) line = [trails.start, ...trapped.line];
    const couldWin = this.winning.size > 0;
    let [free, lost] = [0, line.length - 1];
    while (couldWin && lost - free > 1) {
      const middle = (free + lost) >> 1;
      if (await this.trapped(line[middle])) lost = middle;
      else free = middle;
    }
    const keys = await this.trapped(line[lost]);
    if (!keys || [...keys].some((key) => this.told.has(key))) return undefined;
    for (const key of keys) this.told.add(key);
    const mistake = await mistakeOf(search, line[lost]);
    if (this.mistakes.has(mistake)) return undefined;
    const vertices = await new Exhaustion(search, line[lost]).run(Math.max(this.until - harness.steps, MOST_TRIAL_STEPS));
    if (vertices?.some(({ wins }) => wins)) return undefined;
    this.mistakes.add(mistake);
    await search.goTo(line[lost]);
    const proved = vertices?.every(({ faults }) => !faults) ?? false;
    return { moves: line[lost].moves, proved, couldWin, situation: situations.describe() };
  }

  /** Plays a move. Undefined if that has led to an aim, or to where one has been reached from. */
  private async playOn(from: Trail, move: Move): Promise<Trail | undefined> {
    const { trails, situations, harness, archive } = this.search;
    const trail = await trails.play(from, move);
    this.search.noteHits(trail);
    situations.take(false);
    return harness.hits.some(isAim) || this.winning.has(archive.find(situations) as Cell) ? undefined : trail;
  }

  private async outlastsWait(from: Trail): Promise<boolean> {
    await this.search.goTo(from);
    let trail: Trail | undefined = from;
    for (let i = 0; i < 60 && trail; i++) trail = await this.playOn(trail, LONG_WAIT);
    return trail !== undefined;
  }

  /** The keys of all that play from here reaches, if that soon stops growing and holds no way to win. */
  private async trapped(from: Trail): Promise<Set<number> | undefined> {
    const { search } = this;
    const { harness, situations, policy, random, trails } = search;
    await search.goTo(from);
    const keys = new Set([situations.key]);
    const details = new Set([situations.detail]);
    const places = [from];
    const begun = harness.steps;
    for (let [moves, news] = [0, 0]; moves - news < Math.max(QUIET_MOVES, news); ) {
      if (harness.steps - begun > MOST_TRIAL_STEPS) return undefined;
      let trail: Trail | undefined = random.chance(0.5) ? places[places.length - 1] : random.pick(places);
      await trails.goTo(trail);
      policy.restyle();
      for (let i = 0; i < 20; i++, moves++) {
        trail = await this.playOn(trail, policy.move());
        if (!trail) return undefined;
        if (!keys.has(situations.key)) news = moves;
        if (!details.has(situations.detail)) places.push(trail);
        keys.add(situations.key);
        details.add(situations.detail);
      }
    }
    return keys;
  }
}
