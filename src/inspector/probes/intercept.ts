import type { Untyped } from '../../api/game-types.js';

type Method = (...args: Untyped[]) => unknown;

/** What each wrapper stands in for. A method may be wrapped more than once. */
const wrapped = new WeakMap<Method, { readonly original: Method; readonly signal: AbortSignal }>();

/**
 * Puts `around` in the place of one object's method until `signal` aborts. This is how the inspector sees into a
 * world whose code has no hooks for it, and so pays nothing for it.
 */
export function intercept<Key extends string, Target extends Record<Key, Method>>(
  target: Target,
  key: Key,
  around: (original: Target[Key], ...args: Parameters<Target[Key]>) => ReturnType<Target[Key]>,
  signal: AbortSignal,
): void {
  const original = target[key];
  target[key] = (around as Method).bind(undefined, original.bind(target)) as Target[Key];
  wrapped.set(target[key], { original, signal });
  signal.addEventListener('abort', () => {
    // Deleting the property instead would leave the object in V8's slow dictionary mode.
    for (let top = wrapped.get(target[key]); top?.signal.aborted; top = wrapped.get(top.original)) {
      target[key] = top.original as Target[Key];
    }
  });
}
