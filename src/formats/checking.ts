import * as v from 'valibot';
import { messageOf } from '../utils/index.js';
import { MAX_NESTING_LEVELS } from './limits.js';
import type { Source } from './source.js';

const MAX_SHOWN_VALUE_CHARS = 60;
export const TOO_DEEP = `it nests deeper than the limit of ${MAX_NESTING_LEVELS} levels`;

/** XML has only text, and Aseprite quotes some of its numbers. */
const unquoted = v.transform((value: unknown) =>
  typeof value === 'string' && /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value) ? Number(value) : value,
);
export const Real = v.pipe(v.unknown(), unquoted, v.number('a number'), v.finite('a number'));
export const Integer = v.pipe(Real, v.safeInteger('a whole number'));
export const Count = v.pipe(Integer, v.minValue(0, 'at least 0'));
export const Positive = v.pipe(Integer, v.minValue(1, 'at least 1'));
export const Text = v.string('text');

export function oneOf<const Name extends string>(...names: Name[]): v.PicklistSchema<Name[], string> {
  return v.picklist(names, names.map((name) => `"${name}"`).join(' or '));
}

export function listOf<Item extends v.GenericSchema>(item: Item) {
  return v.optional(v.array(item, 'a list'), []);
}

/** Goes level by level, so that a deep file cannot overflow the stack. */
export function checkNesting<Node>(source: Source, root: Node, childrenOf: (node: Node) => Node[]): void {
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_NESTING_LEVELS) source.fail('', TOO_DEEP);
    level = level.flatMap(childrenOf);
  }
}

export function parseJson(source: Source, text: string): unknown {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    // A SyntaxError has no field for the position. V8's message gives an offset; others name the line, or nothing.
    const position = /position (\d+)/.exec(messageOf(cause))?.[1];
    const place = position ? `line ${text.slice(0, Number(position)).split('\n').length}` : '';
    source.fail(place, `it is not valid JSON: ${messageOf(cause).replace(/\s+/g, ' ')}`, cause);
  }
  const nests = (value: unknown): boolean => typeof value === 'object' && value !== null;
  checkNesting(source, data, (value) => (nests(value) ? Object.values(value as object).filter(nests) : []));
  return data;
}

/** As in `layer "walls", object 12`: what the editor shows, rather than indices into the file. */
function placeOf(path: readonly v.IssuePathItem[]): string {
  const steps: string[] = [];
  for (const { type, key, value } of path) {
    if (type !== 'array') {
      steps.push(String(key));
      continue;
    }
    const { identifier, __identifier = identifier, name = __identifier, id } = Object(value);
    const sort = (steps.pop() ?? 'item').replace(/ies$/, 'y').replace(/s$/, '');
    steps.push(`${sort} ${name && typeof name === 'string' ? `"${name}"` : (id ?? key)}`);
  }
  return steps.join(', ');
}

/** The data as the schema describes it. A schema's messages say what a value must be. */
export function check<Schema extends v.GenericSchema>(
  source: Source,
  schema: Schema,
  data: unknown,
  within = '',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true, message: 'an object' });
  if (result.success) return result.output;
  const [{ path = [], input, received, message }] = result.issues;
  const field = path.at(-1)?.type === 'object' ? path.at(-1) : undefined;
  const subject = field ? `"${field.key}"` : 'it';
  const shown = typeof input === 'number' ? String(input) : received;
  const problem =
    input === undefined ? 'is missing' : `must be ${message}, not ${shown.slice(0, MAX_SHOWN_VALUE_CHARS)}`;
  return source.fail(within || placeOf(field ? path.slice(0, -1) : path), `${subject} ${problem}`);
}
