import { TickstageError } from '../base/errors.js';

const inspected = new WeakSet<object>();

/** Each hook holds one function, so a second inspection would silently take them from the first. */
export function occupy(target: object, what: 'game' | 'view', signal: AbortSignal): void {
  if (!(signal instanceof AbortSignal) || signal.aborted)
    throw new TickstageError(`Inspecting a ${what} needs an AbortSignal that has not aborted, to end the inspection.`);
  if (inspected.has(target))
    throw new TickstageError(`This ${what} has an inspector already. Dispose of that one first.`);
  inspected.add(target);
  signal.addEventListener('abort', () => inspected.delete(target));
}
