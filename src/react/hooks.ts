import { useLayoutEffect } from 'react';
import type {
  AnyInstance,
  Game,
  GameTypes,
  InstanceOf,
  ObjectDefinition,
  TagEvent,
  TagName,
  Tags,
  Untyped,
} from '../index.js';
import { TickstageError } from '../index.js';
import { isInstance, isObjectDefinition } from '../utils/index.js';
import { useGame } from './context.js';
import { useLatest } from './use-latest.js';
import { useSelect } from './use-select.js';

type TagListener<Args, T> = (event: Omit<TagEvent<Args, T>, 'type'>) => void;

/** Calls the listener for each broadcast of a tag, but not in the steps that a rewind passes through. */
export function useTag(name: string, listener: TagListener<Untyped, Untyped>): void {
  const game = useGame();
  const latest = useLatest(listener);
  // Before any ordinary effect, which might broadcast.
  useLayoutEffect(() => {
    const subscription = game.tag$(name).subscribe((event) => latest.current(event));
    return () => subscription.unsubscribe();
  }, [game, name, latest]);
}

function holdSameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** The active instances of an object and its descendants, oldest first. Renders again when one comes or goes. */
export function useInstances<O extends ObjectDefinition>(object: O): InstanceOf<O>[] {
  return useSelect((game) => game.all(object), holdSameItems);
}

/**
 * The state value of an instance, of the one with that name, or of an object's oldest. Undefined while there is none.
 * Unlike a subscription to `state$`, it follows the instance through loads, rewinds and restarts.
 */
export function useInstanceState(
  target: AnyInstance | ObjectDefinition | string | null | undefined,
): AnyInstance['state'] | undefined {
  return useSelect((game) => {
    if (target === null || target === undefined) return undefined;
    if (typeof target === 'string') return game.named(target)?.state;
    if (isObjectDefinition(target)) return game.first(target)?.state;
    if (!isInstance(target))
      throw new TickstageError(
        `useInstanceState needs an instance, its name or its object, but got ${String(target)}.`,
      );
    // A load makes a new handle for an instance that had been destroyed.
    const now = target.exists ? target : game.get(target.id);
    return now?.object === target.object ? now.state : undefined;
  });
}

/** What `hooksWithTypes` returns. */
export interface TypedHooks<T> {
  useGame(): Game<T>;
  useSelect<Value>(selector: (game: Game<T>) => Value, equals?: (a: Value, b: Value) => boolean): Value;
  useTag<Name extends TagName<T>>(name: Name, listener: TagListener<Tags<T>[Name], T>): void;
}

/** The same hooks, typed for one game. It takes the type that `withTypes` takes. */
export function hooksWithTypes<T extends GameTypes>(): TypedHooks<T> {
  return { useGame, useSelect, useTag } as unknown as TypedHooks<T>;
}
