import { TickstageError } from '../base/errors.js';
import type { WorldSnapshot } from '../core/saves.js';
import { type Harness, isAim, isProblem } from './harness.js';
import type { Move } from './moves.js';

/** A snapshot's own estimate leaves out its fixed parts. */
const BYTES_PER_SNAPSHOT = 4000;

/** A moment of play, known by the moves that lead to it from the start. */
export class Trail {
  snapshot: WorldSnapshot | undefined = undefined;
  /** The number of the archive's count that last had it: 0 for none. */
  countedIn = 0;
  /** Steps from the start. */
  readonly steps: number;
  /** A fault or a broken invariant lies on the way. */
  readonly isSpoilt: boolean;
  /** A goal or an ending lies on the way. */
  readonly isDone: boolean;

  /** It is made just after `harness` has played the move. */
  constructor(
    readonly parent: Trail | undefined,
    readonly move: Move | undefined,
    { hits }: Pick<Harness, 'hits'>,
  ) {
    this.steps = (parent?.steps ?? 0) + (move?.steps ?? 0);
    this.isSpoilt = parent?.isSpoilt || hits.some(isProblem);
    this.isDone = parent?.isDone || hits.some(isAim);
  }

  /** From the first move to this one. */
  get line(): Trail[] {
    const line: Trail[] = [];
    for (let each: Trail = this; each.parent; each = each.parent) line.push(each);
    return line.reverse();
  }

  get moves(): Move[] {
    return this.line.map(({ move }) => move as Move);
  }
}

/** Takes the game back to any trail: by its snapshot if one is kept, or else by playing on from an earlier one. */
export class Trails {
  readonly start: Trail;
  mostBytes = 0;
  /** Those that have a snapshot, the least recently used first. The start keeps its own for ever. */
  private readonly cached = new Set<Trail>();
  private bytes = 0;

  constructor(
    readonly harness: Harness,
    private readonly maxBytes: number,
  ) {
    this.start = new Trail(undefined, undefined, harness);
    const snapshot = harness.world.saves.snapshot();
    if (!snapshot.isExact) {
      const problem = snapshot.problem ?? 'a wait that a stream began after it was subscribed';
      throw new TickstageError(`explore needs snapshots, but the game starts with ${problem}.`, { code: 'unsavable' });
    }
    this.start.snapshot = snapshot;
  }

  /** Plays a move from where the game is, which must be `from`. */
  async play(from: Trail, move: Move, mayCut = false): Promise<Trail> {
    return new Trail(from, await this.harness.play(move, mayCut), this.harness);
  }

  /** This trail if going there takes no more than so many steps, or else the last one before it that takes none. */
  within(trail: Trail, steps: number): Trail {
    let from = trail;
    while (!from.snapshot) from = from.parent as Trail;
    return trail.steps - from.steps <= steps ? trail : from;
  }

  async goTo(trail: Trail): Promise<void> {
    const moves: Move[] = [];
    let from = trail;
    for (; !from.snapshot; from = from.parent as Trail) moves.push(from.move as Move);
    this.harness.world.saves.restore(from.snapshot);
    if (this.cached.delete(from)) this.cached.add(from);
    for (const move of moves.reverse()) await this.harness.play(move);
    this.keep(trail);
  }

  /** Takes a snapshot for the trail that the game is at, unless it would not bring back the very world. */
  keep(trail: Trail): void {
    if (trail.snapshot) return;
    const snapshot = this.harness.world.saves.snapshot();
    if (!snapshot.isExact) return;
    trail.snapshot = snapshot;
    this.cached.add(trail);
    this.bytes += snapshot.bytes + BYTES_PER_SNAPSHOT;
    if (this.bytes > this.maxBytes) {
      // A quarter at a time: a Set is slow to find its first item after many have been taken from there.
      for (const oldest of this.cached) {
        if (this.bytes <= this.maxBytes * 0.75) break;
        this.forget(oldest);
      }
    }
    this.mostBytes = Math.max(this.mostBytes, this.bytes);
  }

  forget(trail: Trail): void {
    if (!trail.snapshot || !this.cached.delete(trail)) return;
    this.bytes -= trail.snapshot.bytes + BYTES_PER_SNAPSHOT;
    trail.snapshot = undefined;
  }
}
