import { mix } from './hashing.js';

/** A variable with more values than this is a clock, a score or noise. Numbers then count by their size alone. */
const MOST_VALUES = 48;
/** A fact that ends within so many moves on average is a passing one. */
const [LASTING_MOVES, ENDS_TO_TELL] = [12, 5];

/** A change counts fully as progress if its variable's values tend to hold for so many moves. */
const PROGRESS_MOVES = 80;

const [MOVES_TO_TELL_STALL, STALLING_SHARE] = [60, 0.3];
/** What a situation loses for a fact that stalls. */
const COST_OF_STALL = 5;

/** That a variable has a value, in one room. */
export class Fact {
  /** The moves after which it held, and those that ended it. */
  held = 0;
  ended = 0;
  /** Those of the moves after which it held that took the player to another place. */
  moved = 0;
  /** It held when the room was first seen, so it tells of no progress. */
  isInitial = false;
  /** Its variable has turned out to have too many values. */
  isRetired = false;

  constructor(
    readonly variable: Variable,
    readonly value: number,
    readonly id: number,
    /** How many values its variable had shown before. Later values tend to be further into the game. */
    readonly rank: number,
  ) {}

  /** Whether it tends to stay, as an open door does and a jump does not. */
  get lasts(): boolean {
    if (this.variable.sort === 'progress') return true;
    const { isCoarse, usualMoves } = this.variable;
    // Until it has ended a few times, it is taken to be like its variable's other values.
    return !isCoarse && this.held + usualMoves * ENDS_TO_TELL > (this.ended + ENDS_TO_TELL) * LASTING_MOVES;
  }

  /** Whether the player hardly moves while it holds, as when dead, beside the room as a whole. */
  stalls(room: Fact): boolean {
    return this.held >= MOVES_TO_TELL_STALL && this.moved * room.held < this.held * room.moved * STALLING_SHARE;
  }

  /** Whether it lies between other values of a number: the game has already been further, one way or the other. */
  get isPassed(): boolean {
    const { sort, least, most } = this.variable;
    return (sort === 'number' || sort === 'state') && this.value > least && this.value < most;
  }

  toString(): string {
    const { name, sort, isCoarse } = this.variable;
    if (sort === 'state') return this.value === 1 ? name : `${name} × ${this.value}`;
    return sort === 'number' && !isCoarse ? `${name} = ${this.value}` : `${name} changed`;
  }
}

/** Something that is read after each move: the sum over all instances of an object, where it is theirs. */
export class Variable {
  /** A `hash` has no order. `progress` is a hash of which each value counts, however many there are. */
  sort: 'number' | 'state' | 'hash' | 'progress' = 'number';
  isCoarse = false;
  /** Of a story, in which later is not further. */
  isPosition = false;
  /** The totals of its facts. */
  held = 0;
  ended = 0;
  /** The value that every instance has had so far, if there is one. Its sum then only mirrors their count. */
  constant: number | undefined = undefined;
  sum = 0;
  least = Infinity;
  most = -Infinity;
  /** The number of the last reading that had it. */
  reading = 0;
  fact: Fact | undefined = undefined;
  private children: Map<unknown, Variable> | undefined = undefined;
  private facts = new Map<number, Fact>();
  private factSum = Number.NaN;

  constructor(
    readonly name: string,
    private readonly id: number,
  ) {}

  /** For how many moves a value of it tends to hold. */
  get usualMoves(): number {
    return (this.held + 2 * LASTING_MOVES * ENDS_TO_TELL) / (this.ended + ENDS_TO_TELL);
  }

  /** Whether it is like health: the player stalls once it has run out. */
  isVital(room: Fact): boolean {
    return this.sort === 'number' && this.most > 1 && (this.facts.get(0)?.stalls(room) ?? false);
  }

  /** A part of it, such as a field. Past a limit, as for the keys of a table that grows, all share one. */
  part(key: unknown, name?: string): Variable {
    this.children ??= new Map();
    let child = this.children.get(key);
    if (child) return child;
    if (this.children.size >= 256 && key !== '…') return this.part('…');
    const label = name ?? String(key);
    child = new Variable(this.name ? `${this.name}.${label}` : label, mix(this.id, this.children.size));
    this.children.set(key, child);
    return child;
  }

  /** The fact for its present sum. */
  settle(): Fact {
    if (this.fact && this.sum === this.factSum) return this.fact;
    this.factSum = this.sum;
    const hasTooMany = this.facts.size >= MOST_VALUES && this.sort !== 'progress' && !this.facts.has(this.sum);
    if (!this.isCoarse && (hasTooMany || !Number.isInteger(this.sum))) {
      this.isCoarse = true;
      for (const fact of this.facts.values()) fact.isRetired = true;
      this.facts = new Map();
    }
    const value = this.isCoarse ? this.magnitude() : this.sum;
    this.fact = this.facts.get(value) ?? new Fact(this, value, mix(this.id, value), this.facts.size);
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
    this.facts.set(value, this.fact);
    return this.fact;
  }

  private magnitude(): number {
    return this.sort === 'hash' ? 0 : Math.sign(this.sum) * (32 - Math.clz32(Math.abs(this.sum))) || 0;
  }
}

/** How far into its room's play a situation seems to be. The first fact is the room's own. */
export function progressOf(facts: readonly Fact[]): number {
  let progress = 0;
  const [room] = facts;
  for (const fact of facts) {
    const { variable, rank, isRetired } = fact;
    if (isRetired || variable.isCoarse || variable.isPosition) continue;
    if (fact.stalls(room)) progress -= COST_OF_STALL;
    if (variable.isVital(room)) {
      progress -= 1 - fact.value / variable.most;
      continue;
    }
    const weight = variable.sort === 'progress' ? 1 : Math.min(1, variable.usualMoves / PROGRESS_MOVES);
    progress += weight * weight * Math.sqrt(rank || 1);
  }
  return progress;
}
