import { useMemo, useSyncExternalStore } from 'react';
import type { Game } from '../index.js';
import { cloneData, equalData } from '../utils/index.js';
import { useGame } from './context.js';

type Equals<Value> = (a: Value, b: Value) => boolean;

const never = (): boolean => false;

/** One component's copy of a value. It outlives selectors, since an inline one is new in each render. */
class Selection<Value> {
  private revision = 0;
  private last: { value: Value } | undefined;

  constructor(private readonly game: Game) {}

  readonly subscribe = (check: () => void): (() => void) => {
    // Never equal, so it emits after each step, load and seek. React then runs the selector, and catches its errors.
    const subscription = this.game.select(never, never).subscribe(() => {
      this.revision++;
      check();
    });
    return () => subscription.unsubscribe();
  };

  /** React reads again and again, and must get the very same value until the game has moved on. */
  reader(selector: (game: Game) => Value, equals: Equals<Value>): () => Value {
    let read: { revision: number; value: Value } | undefined;
    return () => {
      if (read?.revision !== this.revision) {
        const value = selector(this.game);
        if (!this.last || !equals(this.last.value, value)) this.last = { value: cloneData(value) };
        read = { revision: this.revision, value: this.last.value };
      }
      return read.value;
    };
  }
}

/**
 * A copy of the selected value. The component renders again only after a step, load or rewind that has changed it,
 * also inside an array or object changed in place. The selector may be inline.
 */
export function useSelect<Value>(selector: (game: Game) => Value, equals: Equals<Value> = equalData): Value {
  const game = useGame();
  const selection = useMemo(() => new Selection<Value>(game), [game]);
  const read = useMemo(() => selection.reader(selector, equals), [selection, selector, equals]);
  return useSyncExternalStore(selection.subscribe, read);
}
