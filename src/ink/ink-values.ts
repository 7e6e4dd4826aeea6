// inkjs exports none of its value classes, so they are taken from the values of a small story.
import { Story } from 'inkjs';
import type { Untyped } from '../index.js';
import type { InkNumber } from './arithmetic.js';

function valueClasses(): Untyped[] {
  const root = [true, 1, 0.5, { list: {} }, null];
  return new Story({ inkVersion: Story.inkVersionCurrent, root }).mainContentContainer.content.map(
    (value) => value.constructor,
  );
}

export const [BoolValue, IntValue, FloatValue, ListValue] = valueClasses();

/** The floats that `writeInk` writes as text and inkjs cannot read: negative whole ones, huge ones and the like. */
const UNREADABLE_FLOAT = /^(?!\d+\.\d+f$)(-?(?:\d[\d.e+]*|Infinity)|NaN)f$/;
const DISGUISE = '\0float ';

export function toInk(result: InkNumber | boolean): Untyped {
  if (typeof result === 'boolean') return new BoolValue(result);
  const made = new (result.isFloat ? FloatValue : IntValue)(result.value);
  // The constructor turns NaN into 0.
  if (Number.isNaN(result.value)) made.value = result.value;
  return made;
}

export function fromInk(value: Untyped): InkNumber | undefined {
  const isFloat = value instanceof FloatValue;
  const isNumber = isFloat || value instanceof IntValue || value instanceof BoolValue;
  return isNumber ? { value: Number(value.value), isFloat } : undefined;
}

/** Makes a string of a float that inkjs cannot read. Other tokens stay as they are. */
export function disguiseFloat(token: unknown): unknown {
  return typeof token === 'string' ? token.replace(UNREADABLE_FLOAT, `^${DISGUISE}$1`) : token;
}

/** Undoes `disguiseFloat` on what inkjs has read. */
export function revealFloat(value: Untyped): Untyped {
  const isDisguised = typeof value.value === 'string' && value.value.startsWith(DISGUISE);
  return isDisguised ? toInk({ value: Number(value.value.slice(DISGUISE.length)), isFloat: true }) : value;
}
