import { checkEventName, isEngineEvent } from '../actors/event-names.js';
import { finite, onlyKeys, positive, text } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { View } from '../browser/view.js';
import { partsOf } from '../browser/view-parts.js';

/** Returns a finite number, and throws for anything else. `what` starts the message, as in `'The speed of wind'`. */
export const checkFinite: (value: number, what: string) => number = finite;

/** Returns a finite number above 0, and throws for anything else. `what` starts the message. */
export const checkPositive: (value: number, what: string) => number = positive;

/** Returns a string that is not empty, and throws for anything else. `what` starts the message. */
export const checkText: (value: string, what: string) => string = text;

/** Throws if an object of options has another key than these, and suggests the nearest. `what` starts the message. */
export const checkKeys: (options: object, allowed: readonly string[], what: string) => void = onlyKeys;

/** Throws if the type of an event is one of the engine's, or looks like one misspelt. `what` starts the message. */
export function checkCustomEvent(type: string, what: string): void {
  if (isEngineEvent(type)) throw new TickstageError(`${what} cannot use "${type}", which the engine sends.`);
  checkEventName(type, what, { objects: [], actions: [] });
}

/** Throws unless it is a view from `mount` that has not been disposed. */
export function checkView(view: unknown): void {
  partsOf(view as View);
}
