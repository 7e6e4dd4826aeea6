import { getOrMake } from '../base/collections.js';
import type { Cell } from './archive.js';
import { closure, type FoundDeadEnd, MOST_DEAD_ENDS, mistakeOf } from './dead-ends.js';
import { Exhaustion } from './exhaust.js';
import { isAim } from './harness.js';
import { type Move, NOTHING } from './moves.js';
import type { Search } from './search.js';
import { shrink } from './shrink.js';
import type { Trail } from './trails.js';
import { pickLeast } from './weighted.js';

/** A situation is suspected once play from it has found nothing new for so many moves, and for half of all its moves. */
const QUIET_MOVES = 500;
const MOST_CHANCE_OF_NEWS = 0.03;
const MOST_TRIAL_STEPS = 15_000;
/** A situation from which the game can be won shows that soon, by leading to one from which it has been. */
const STEPS_TO_ESCAPE = 4000;
/** A minute of waiting must not end it either. */
const LONG_WAIT: Move = { steps: 60, held: NOTHING };

/** What random play from a situation comes to: a way to win, nothing new any more, or neither within its steps. */
interface Trial {
  readonly outcome: 'escapes' | 'trapped' | 'open';
  /** Of all the situations that it met. */
  readonly keys: ReadonlySet<number>;
}

/** Good and Turing's estimate: the share of visits that were a cell's only one is the chance that the next finds a new cell. */
function isWellKnown(cells: readonly Cell[]): boolean {
  const visits = cells.reduce((sum, { visits }) => sum + visits, 0);
  return cells.filter(({ visits }) => visits === 1).length + 1 < visits * MOST_CHANCE_OF_NEWS;
}

/** Looks for dead ends in a game that is too large to know whole, within so many steps. */
export class Suspects {
  private readonly winning: Set<Cell>;
  /** For each cell, those that one move has led to from there. */
  private readonly targets = new Map<Cell, Cell[]>();
  /** The keys of the situations that belong to a dead end already found. */
  private readonly told = new Set<number>();
  private readonly mistakes = new Set<string>();
  private readonly until: number;

  constructor(
    private readonly search: Search,
    steps: number,
  ) {
    this.winning = closure(search.winning, ({ sources }) => sources);
    for (const cell of search.archive.stageCells())
      for (const source of cell.sources ?? []) getOrMake(this.targets, source, () => []).push(cell);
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
      const { outcome, keys } = await this.trial(trail, MOST_TRIAL_STEPS);
      if (outcome !== 'trapped' || !(await this.outlastsWait(trail))) continue;
      const deadEnd = await this.blame(trail);
      for (const key of keys) this.told.add(key);
      if (deadEnd) found.push(deadEnd);
    }
    return found;
  }

  /** Finds the move that led into it, and tries to prove it. Undefined if that leads into one already found. */
  private async blame(trapped: Trail): Promise<FoundDeadEnd | undefined> {
    const { search } = this;
    const line = await this.shorterLine(trapped);
    const couldWin = this.winning.size > 0;
    let [free, lost] = [0, line.length - 1];
    while (couldWin && lost - free > 1) {
      const middle = (free + lost) >> 1;
      if ((await this.trial(line[middle], STEPS_TO_ESCAPE)).outcome === 'escapes') free = middle;
      else lost = middle;
    }
    let { outcome, keys } = await this.trial(line[lost], MOST_TRIAL_STEPS);
    // A longer trial may get out where a short one did not.
    while (outcome === 'escapes' && lost < line.length - 1)
      ({ outcome, keys } = await this.trial(line[++lost], MOST_TRIAL_STEPS));
    if (outcome === 'escapes' || [...keys].some((key) => this.told.has(key))) return undefined;
    for (const key of keys) this.told.add(key);
    const entry = line[lost];
    const mistake = await mistakeOf(search, entry);
    if (this.mistakes.has(mistake)) return undefined;
    const vertices = await new Exhaustion(search, entry).run(
      Math.max(this.until - search.harness.steps, MOST_TRIAL_STEPS),
    );
    if (vertices?.some(({ wins }) => wins)) return undefined;
    this.mistakes.add(mistake);
    await search.goTo(entry);
    const proved = vertices?.every(({ faults }) => !faults) ?? false;
    return { moves: entry.moves, proved, couldWin, situation: search.situations.describe() };
  }

  /** From the start into the same situation, by a shorter way if it finds one. */
  private async shorterLine(trapped: Trail): Promise<Trail[]> {
    const { search } = this;
    const { trails, situations } = search;
    await search.goTo(trapped);
    const { detail } = situations;
    const after = ({ steps }: Move): number | undefined => {
      situations.take(false);
      return situations.detail === detail ? steps : undefined;
    };
    const moves = await shrink(search, trapped.moves, { after }, MOST_TRIAL_STEPS);
    await trails.goTo(trails.start);
    let end = trails.start;
    for (const move of moves) end = await trails.play(end, move);
    // The key leaves things out, so the shorter way may not be as lost.
    const isAsLost = !end.isDone && (await this.trial(end, MOST_TRIAL_STEPS)).outcome === 'trapped';
    return [trails.start, ...(isAsLost ? end : trapped).line];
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

  /** The cells that follow the present one, if the search has been all over them. Meeting them again is no news. */
  private wellKnownCells(): ReadonlySet<Cell | undefined> {
    const { last } = this.search.archive;
    // Where the game has never been won, all that the search knows would look like a dead end.
    const cells = closure(last && this.winning.size > 0 ? [last] : [], (cell) => this.targets.get(cell));
    return isWellKnown([...cells]) ? cells : new Set();
  }

  private async trial(from: Trail, steps: number): Promise<Trial> {
    const { search } = this;
    const { harness, situations, policy, random, trails, archive } = search;
    await search.goTo(from);
    const known = this.wellKnownCells();
    const keys = new Set([situations.key]);
    const visits = new Map<number, number>();
    const details = new Set([situations.detail]);
    const places = [{ trail: from, key: situations.key }];
    const until = harness.steps + steps;
    for (let [moves, news] = [0, 0]; moves - news < Math.max(QUIET_MOVES, news); ) {
      if (harness.steps > until) return { outcome: 'open', keys };
      // A way out of a long corridor lies beyond what it has seen least.
      let trail: Trail | undefined = pickLeast(random, places, ({ key }) => visits.get(key) ?? 0).trail;
      await trails.goTo(trail);
      policy.restyle();
      for (let i = 0; i < 20; i++, moves++) {
        trail = await this.playOn(trail, policy.move());
        if (!trail) return { outcome: 'escapes', keys };
        if (!keys.has(situations.key) && !known.has(archive.find(situations))) news = moves;
        if (!details.has(situations.detail)) places.push({ trail, key: situations.key });
        visits.set(situations.key, (visits.get(situations.key) ?? 0) + 1);
        keys.add(situations.key);
        details.add(situations.detail);
      }
    }
    return { outcome: 'trapped', keys };
  }
}
