/** What the player does for some steps. It is plain data, and names nothing by a place in a list that an edit moves. */
export interface Move {
  readonly steps: number;
  /** The ids of the buttons that are down. */
  readonly held: readonly string[];
  /** They go up again at once, so that the first step has a press and a release. The pointer leaves too. */
  readonly tap?: true;
  /** Its last step is drawn. Drawing can cost several steps, and matters only if it faults. */
  readonly draw?: true;
  /** Where the pointer goes first, on the screen, and what is there. Null takes it off the game. */
  readonly point?: Pointing | null;
  /** Goes on from a story's line: this is the story's name. */
  readonly advance?: string;
  readonly choose?: readonly [story: string, index: number];
  /** This player joins or, having joined, leaves. */
  readonly seat?: number;
  /** One of the user's `events`. */
  readonly event?: string;
}

export type Pointing = readonly [x: number, y: number, target: string];

export const NOTHING: readonly string[] = [];

/** Whether it only holds buttons, so that it can be cut or joined anywhere. */
export function onlyHolds({ tap, point, advance, choose, seat, event }: Move): boolean {
  return !tap && [point, advance, choose, seat, event].every((deed) => deed === undefined);
}

export function stepsOf(moves: readonly Move[]): number {
  return moves.reduce((sum, { steps }) => sum + steps, 0);
}

/** What is still down when a move is over. */
export function heldAfter({ tap, held }: Move): readonly string[] {
  return tap ? NOTHING : held;
}

/** Whether `next` holds what `last` has left down. */
export function holdSame(last: Move, next: Move): boolean {
  const held = heldAfter(last);
  return held.length === next.held.length && held.every((id) => next.held.includes(id));
}

/** The same play in as few moves as can be. */
export function joined(moves: readonly Move[]): Move[] {
  const result: Move[] = [];
  for (const move of moves) {
    const last = result.at(-1);
    if (last && onlyHolds(move) && holdSame(last, move))
      result[result.length - 1] = { ...last, steps: last.steps + move.steps, draw: move.draw };
    else result.push(move);
  }
  return result;
}

/** The same play in moves of at most so many steps. */
export function split(moves: readonly Move[], most: number): Move[] {
  return moves.flatMap((move) =>
    Array.from({ length: Math.ceil(move.steps / most) }, (_, i) => ({
      ...(i === 0 ? move : { held: heldAfter(move) }),
      steps: Math.min(most, move.steps - i * most),
      draw: (i + 1) * most >= move.steps ? move.draw : undefined,
    })),
  );
}
