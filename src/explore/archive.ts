import type { Random } from '../base/random.js';
import { type Fact, progressOf } from './facts.js';
import { Leaders } from './leaders.js';
import type { Situations } from './situations.js';
import type { Trail } from './trails.js';
import { pickByWeight, pickLeast } from './weighted.js';

/** Estimates for V8: a cell with its entries in a Map and a list, a trail with its move, a group, an edge. */
const BYTES = { cell: 160, trail: 260, group: 500, edge: 40 };
/** Games with few situations are searched in full detail. In others nearly every move would be new. */
const MOST_DETAILS = 3000;
const MOST_STAGES_PER_FACT = 48;

/** One situation, and a way to it. */
export class Cell {
  /** How often play has come here, and how often it has set out from here. */
  visits = 1;
  picks = 0;
  /** Of a stage's cell: those from which one move has led here. */
  sources: Set<Cell> | undefined = undefined;

  constructor(public trail: Trail) {}
}

/** The cells that have something in common, by what tells them apart. */
class Group {
  readonly cells: Cell[] = [];
  readonly byKey = new Map<number, Cell>();
  /** Of a fact: the stages in which it holds. */
  readonly stages: Group[] = [];
  picks = 0;
  visits = 0;
}

/**
 * The situations found so far. Keeping every combination of facts would spread the search thin, so each fact has a map
 * of places of its own, and the search goes on from the facts that it has seen least of.
 */
export class Archive {
  /** The trails that first had a fact, or reached something of the coverage. */
  readonly firsts: Trail[] = [];
  size = 0;
  /** The cell, within its stage, of the last situation added. */
  last: Cell | undefined;
  private bytes = 0;
  private mostBytes = 0;
  private trailBytes = 0;
  private count = 1;
  /** In a story, an old scene with other variables is worth playing through, and places matter less. */
  private hasStory = false;
  private mayShrink = true;
  private readonly byFact = new Map<Fact, Group>();
  private readonly facts: [Fact, Group][] = [];
  private readonly stages = new Map<number, Group>();
  /** By place, and by place and state: holding on to a wall there is not the same as falling past it. */
  private readonly leaders: readonly [Leaders, Leaders];
  private readonly details = new Group();
  /** The moments just before rare transitions, by the situation that came of them. */
  private readonly eves = new Group();

  constructor(
    private readonly random: Random,
    private readonly maxBytes: number,
  ) {
    const retain = (trail: Trail): void => this.retain(trail);
    this.leaders = [new Leaders(random, retain), new Leaders(random, retain)];
  }

  /** The most that it has held. */
  get peakBytes(): number {
    return Math.max(this.mostBytes, this.bytes);
  }

  /** Whether it has told apart every situation that it has met. */
  get isComplete(): boolean {
    return this.details.cells.length < MOST_DETAILS && this.bytes < this.maxBytes;
  }

  /** How many situations it knows in full detail. */
  get detailCount(): number {
    return this.details.cells.length;
  }

  /** The cell of a situation within its stage, if there is one. */
  find({ stage, key }: Situations): Cell | undefined {
    return this.stages.get(stage)?.byKey.get(key);
  }

  stageCells(): Cell[] {
    return [...this.stages.values()].flatMap(({ cells }) => cells);
  }

  /** Returns how new the situation is: 2 for a new fact, 1 for a new leader, less for another new cell, else 0. */
  add(situation: Situations, trail: Trail): number {
    const { facts, places, stage: stageKey, key, detail } = situation;
    if (this.bytes >= this.maxBytes && this.mayShrink) this.recount();
    const sizeBefore = this.size;
    const isFull = this.bytes >= this.maxBytes;
    let stage = this.stages.get(stageKey);
    const isNewStage = !stage && !isFull;
    if (isNewStage) {
      stage = new Group();
      this.stages.set(stageKey, stage);
      this.bytes += BYTES.group;
    }
    this.hasStory ||= facts.some(({ variable }) => variable.isPosition);
    let hasNewFact = false;
    for (const fact of facts) {
      let group = this.byFact.get(fact);
      if (!group) {
        // New facts are worth most, so they alone may use the last of the memory.
        if (this.bytes >= this.maxBytes * 1.25) continue;
        group = this.addFact(fact, trail);
        hasNewFact = true;
      }
      const { lasts } = fact;
      if (isNewStage && lasts) this.link(group, stage as Group);
      if (!lasts || places.length === 0) this.visit(group, 0, trail);
      else for (const place of places) this.visit(group, place, trail);
    }
    const hasLed = !isFull && !trail.isSpoilt && this.lead(situation, trail);
    const cell = stage && this.visit(stage, key, trail);
    if (stage) stage.visits++;
    if (cell && this.last && cell !== this.last && !isFull && !cell.sources?.has(this.last)) {
      cell.sources = (cell.sources ?? new Set()).add(this.last);
      this.bytes += cell.sources.size === 1 ? BYTES.cell : BYTES.edge;
    }
    this.last = cell;
    if (this.details.cells.length < MOST_DETAILS) this.visit(this.details, detail, trail);
    return hasNewFact
      ? 2
      : hasLed
        ? 1
        : this.size === sizeBefore
          ? 0
          : places.length === 0 || (this.hasStory && isNewStage)
            ? 1
            : 0.2;
  }

  addEve(key: number, trail: Trail): void {
    if (!this.eves.byKey.has(key)) this.visit(this.eves, key, trail);
  }

  /** Where to go on from. */
  pick(): Trail {
    const { random } = this;
    const leader =
      random.chance(this.isComplete || this.hasStory ? 0.4 : 0.7) && this.leaders[Number(random.chance(0.4))].pick();
    if (leader) return leader;
    let group = this.details;
    if (random.chance(this.isComplete ? 0.15 : 0.04)) group = this.eves;
    else if (!random.chance(this.isComplete ? 0.3 : 0.02)) {
      group = this.pickFact() ?? group;
      group.picks++;
      if (group.stages.length > 0 && random.chance(0.35)) {
        group = pickLeast(random, group.stages, ({ picks, visits }) => picks * 8 + visits);
        group.picks++;
      }
    }
    const cells = group.cells.length > 0 ? group.cells : this.details.cells;
    const cell = pickLeast(
      random,
      cells,
      ({ visits, picks, trail }) => (visits + picks * 3) * (trail.isSpoilt ? 8 : 1),
    );
    cell.picks++;
    return cell.trail;
  }

  /** Counts a trail against the memory, with those before it. */
  retain(trail: Trail): void {
    for (let each: Trail | undefined = trail; each && each.countedIn !== this.count; each = each.parent) {
      each.countedIn = this.count;
      this.trailBytes += BYTES.trail;
      this.bytes += BYTES.trail;
    }
  }

  /** Takes off the trails that no cell leads through any more. Once that frees little, the archive is full for good. */
  private recount(): void {
    this.mostBytes = Math.max(this.mostBytes, this.bytes);
    this.count++;
    this.bytes -= this.trailBytes;
    this.trailBytes = 0;
    for (const { cells } of [this.details, this.eves, ...this.byFact.values(), ...this.stages.values()])
      for (const { trail } of cells) this.retain(trail);
    for (const trail of [...this.firsts, ...this.leaders.flatMap(({ trails }) => trails)]) this.retain(trail);
    this.mayShrink = this.bytes < this.maxBytes * 0.9;
  }

  private lead(situation: Situations, trail: Trail): boolean {
    const [byPlace, byPose] = this.leaders;
    const before = byPlace.size + byPose.size;
    const progress = situation.places.length > 0 ? progressOf(situation.facts) : 0;
    const hasLed = byPlace.add(situation, situation.places, progress, trail);
    byPose.add(situation, situation.poses, progress, trail);
    const added = byPlace.size + byPose.size - before;
    this.bytes += added * BYTES.group;
    return hasLed || added > 0;
  }

  private addFact(fact: Fact, trail: Trail): Group {
    const group = new Group();
    this.byFact.set(fact, group);
    this.facts.push([fact, group]);
    this.bytes += BYTES.group;
    this.addCell(group, 0, trail);
    return group;
  }

  private pickFact(): Group | undefined {
    return pickByWeight(this.random, this.facts, ([fact, group]) => {
      if (fact.isRetired) return 0;
      const effort = 2 + group.picks + fact.held / 25;
      const worth = fact.lasts ? 1 + Math.sqrt(group.cells.length) / 2 : 0.15;
      return (fact.isPassed ? worth / 8 : worth) / (effort * effort);
    })?.[1];
  }

  private link(fact: Group, stage: Group): void {
    if (fact.stages.length < MOST_STAGES_PER_FACT) fact.stages.push(stage);
    else fact.stages[this.random.int(MOST_STAGES_PER_FACT - 1)] = stage;
  }

  private visit(group: Group, key: number, trail: Trail): Cell | undefined {
    const cell = group.byKey.get(key);
    const isFull = this.bytes >= this.maxBytes;
    if (!cell) return isFull ? undefined : this.addCell(group, key, trail);
    cell.visits++;
    if (!isFull && this.isBetter(trail, cell)) {
      cell.trail = trail;
      this.retain(trail);
    }
    return cell;
  }

  /** The first way to a cell may be doomed by what the key leaves out, so a later one sometimes takes its place. */
  private isBetter(trail: Trail, { trail: held, visits }: Cell): boolean {
    if (trail.isSpoilt !== held.isSpoilt) return held.isSpoilt;
    if (trail.isDone !== held.isDone) return held.isDone;
    return (
      trail.steps < held.steps * 0.8 ||
      ((visits & (visits - 1)) === 0 && visits >= 8 && trail.steps < held.steps * 1.5 + 200)
    );
  }

  private addCell(group: Group, key: number, trail: Trail): Cell {
    const cell = new Cell(trail);
    group.byKey.set(key, cell);
    group.cells.push(cell);
    this.size++;
    this.bytes += BYTES.cell;
    this.retain(trail);
    return cell;
  }
}
