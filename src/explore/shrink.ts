import { joined, type Move, NOTHING, onlyHolds, stepsOf } from './moves.js';
import type { Search } from './search.js';
import { Tidier } from './tidy.js';
import type { Trail } from './trails.js';

/** A way with more moves is tidied first. */
const MANY_MOVES = 16;

/** What a shorter play must still do. */
export interface Wanted {
  /** Asked after each move: after how many of its steps it was done, if it was. */
  after(move: Move): number | undefined;
  readonly mayBeInDraw?: boolean;
}

/** Simpler moves that may do as well as one, the simplest first. */
function simpler(move: Move): Move[] {
  const { steps, held } = move;
  const shorter = [1, steps >> 1, steps - (steps >> 2), steps - 1].filter((each) => each > 0 && each < steps);
  return [
    ...(onlyHolds({ ...move, tap: undefined }) ? [] : [{ steps, held, tap: move.tap, draw: move.draw }]),
    ...held.map((id) => ({ ...move, held: held.filter((other) => other !== id) })),
    ...[...new Set(shorter)].map((each) => ({ ...move, steps: each })),
  ];
}

/** Delta debugging: leaves out runs of moves, then their input, and then simplifies each, within so many steps. */
export async function shrink(search: Search, found: readonly Move[], wanted: Wanted, steps: number): Promise<Move[]> {
  const { harness, trails } = search;
  const until = harness.steps + steps;
  let moves = [...found];
  /** Takes `rest` for all after the first `count` moves, which have led to `from`, if it does what is wanted. */
  const accepts = async (from: Trail, count: number, rest: readonly Move[]): Promise<boolean> => {
    if (harness.steps >= until) return false;
    await trails.goTo(from);
    for (const [index, move] of rest.entries()) {
      await harness.play(move);
      const taken = wanted.after(move);
      if (taken === undefined) continue;
      moves = [...moves.slice(0, count), ...rest.slice(0, index), { ...move, steps: taken }];
      return true;
    }
    return false;
  };
  /** Goes along the moves, and tries in place of each run what `others` offers. */
  const pass = async (size: number, others: (run: Move[]) => Move[][], stride = size): Promise<void> => {
    let from = trails.start;
    for (let at = 0; at < moves.length && harness.steps < until; ) {
      let changed = false;
      for (const other of others(moves.slice(at, at + size)))
        changed ||= await accepts(from, at, [...other, ...moves.slice(at + size)]);
      if (changed) continue;
      await trails.goTo(from);
      for (const move of moves.slice(at, at + stride)) from = await trails.play(from, move);
      trails.keep(from);
      at += stride;
    }
  };
  const idle = (run: Move[]): Move[][] =>
    run.every((move) => onlyHolds(move) && move.held.length === 0)
      ? []
      : [run.map(({ steps, draw }) => ({ steps, held: NOTHING, draw }))];
  // If it is a draw that faults, any move may come to be the last.
  if (wanted.mayBeInDraw)
    await accepts(
      trails.start,
      0,
      moves.map((move) => ({ ...move, draw: true })),
    );
  // Tidying plays the way twice besides its trials, and joining once more.
  const lastForTidying = until - 2 * stepsOf(moves);
  if (moves.length > MANY_MOVES && harness.steps + stepsOf(moves) < lastForTidying) {
    moves = [...(await new Tidier(search, moves, (move) => wanted.after(move) === move.steps).run(lastForTidying))];
    await accepts(trails.start, 0, joined(moves));
  }
  for (let before = ''; before !== JSON.stringify(moves) && harness.steps < until; ) {
    before = JSON.stringify(moves);
    for (let size = Math.ceil(moves.length / 2); size >= 1; size >>= 1) await pass(size, (run) => [[], ...idle(run)]);
    await pass(1, ([move]) => simpler(move).map((each) => [each]));
    // Pairs that cancel out, such as there and back, and a move that can take over the steps of the next.
    for (const size of [2, 3, 4]) await pass(size, () => [[]], 1);
    await pass(2, ([a, b]) => (b && onlyHolds(b) ? [[{ ...a, steps: a.steps + b.steps }]] : []), 1);
    await accepts(trails.start, 0, joined(moves));
  }
  return moves;
}
