import * as v from 'valibot';
import { isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';

export const Finite = v.pipe(v.number(), v.finite());
/** For what the engine works out, which can overflow though all that it was given is finite. */
export const AnyNumber = v.custom<number>((value) => typeof value === 'number', 'Expected a number');
export const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** The game's own data. It is not looked into, and not copied. */
export const Fields = v.custom<Record<string, unknown>>(isPlainObject, 'Expected an object');
export const Event = v.custom<{ type: string }>(
  (value) => isPlainObject(value) && typeof value.type === 'string',
  'Expected an event',
);

/** Checks data and returns that same data: a copy would lose what is shared within it. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  place: string,
): v.InferOutput<Schema> {
  const issue = v.safeParse(schema, data, { abortEarly: true }).issues?.[0];
  if (!issue) return data as v.InferOutput<Schema>;
  throw new TickstageError(`${[place, v.getDotPath(issue)].filter(Boolean).join('.')} is malformed. ${issue.message}.`);
}
