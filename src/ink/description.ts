import * as v from 'valibot';
import { TickstageError } from '../index.js';
import { isPositional, knotOf, OPENING } from './containers.js';
import { isLine, type Part, type PartKind } from './outline.js';
import { COUNTS, type ExtraState, type InkState, valuesOf } from './saved-state.js';
import type { Script } from './script.js';
import type { Piece } from './text/pieces.js';
import type { Sources } from './text/sources.js';

const Pieces: v.GenericSchema<readonly Piece[]> = v.array(
  v.union([
    v.string(),
    v.object({ name: v.string(), pieces: v.lazy(() => Pieces), value: v.string(), isGiven: v.optional(v.boolean()) }),
  ]),
);
const SavedSources: v.GenericSchema<Sources> = v.object({
  logged: v.array(v.nullable(Pieces)),
  offered: v.array(v.object({ text: v.string(), source: v.nullable(Pieces) })),
  unfinished: Pieces,
});
const Counts = v.record(v.string(), v.number());

/** What a save keeps beside the `vars` of an object's stories. No hash counts it. */
const Description = v.object({
  /** The knots that saved paths lead into, as they were. */
  knots: v.array(
    v.object({ name: v.string(), print: v.string(), parts: v.string(), temporaries: v.array(v.string()) }),
  ),
  stories: v.array(
    v.object({
      id: v.number(),
      variablesState: v.record(v.string(), v.unknown()),
      visitCounts: Counts,
      turnIndices: Counts,
      functionStarts: v.array(v.number()),
      midLine: v.boolean(),
      sources: v.optional(SavedSources),
      given: v.optional(v.object({ texts: v.array(v.string()), except: v.array(v.string()) })),
    }),
  ),
});
export type Description = v.InferOutput<typeof Description>;

export interface SavedKnot {
  readonly parts: readonly Part[];
  readonly temporaries: readonly string[];
}

export interface DescribedStory {
  readonly id: number;
  readonly state: InkState;
  readonly extra: ExtraState;
}

const pathOfKnot = (name: string): string => (name === OPENING ? '' : name);

// Parts are rows of text, because a long game saves thousands of them. Their paths leave out the knot's name.
function writePart(
  { kind, path, start, end, owner, title, condition, body, lead, distinctive }: Part,
  knot: string,
): string {
  return [
    kind,
    path.slice(knot.length),
    owner,
    title,
    condition,
    body,
    lead,
    distinctive ? 1 : '',
    start || '',
    end || '',
  ]
    .join(' ')
    .trimEnd();
}

function readPart(row: string, knot: string): Part {
  const [kind, path, owner, title, condition, body, lead = '', distinctive, start = '', end = ''] = row.split(' ');
  const numbers = { owner: Number(owner), start: Number(start), end: Number(end) };
  return {
    kind: kind as PartKind,
    path: knot + path,
    title,
    condition,
    body,
    lead,
    distinctive: distinctive === '1',
    ...numbers,
  };
}

export function readKnot({ name, parts, temporaries }: Description['knots'][number]): SavedKnot {
  const rows = parts === '' ? [] : parts.split(',');
  return { parts: rows.map((row) => readPart(row, pathOfKnot(name))), temporaries };
}

/** Saves of format 1 have no description. */
export function readDescription(description: unknown, story: string): Description {
  const data = description ?? { knots: [], stories: [] };
  const [issue] = v.safeParse(Description, data, { abortEarly: true }).issues ?? [];
  if (!issue) return data as Description;
  const path = v.getDotPath(issue);
  throw new TickstageError(
    `the description of story "${story}"${path ? `.${path}` : ''} is malformed. ${issue.message}.`,
  );
}

export function describe(script: Script, stories: readonly DescribedStory[]): Description {
  const occupied = new Set(
    stories.flatMap(({ state }) => script.placesOf(JSON.stringify(state.flows ?? {})).map(([knot]) => knot)),
  );
  const paths = stories.flatMap(({ state, extra }) => [
    ...COUNTS.flatMap((counts) => [...Object.keys(state[counts]), ...Object.keys(extra[counts])]),
    ...[...valuesOf(state), extra.variablesState].flatMap(Object.values).flatMap((value) => value['^->'] ?? []),
  ]);
  const inner = paths.filter((path) => path.includes('.') || isPositional(path));
  const knots = [...new Set([...occupied, ...inner.map(knotOf)])].flatMap((name) => {
    const outline = script.outline(name);
    if (!outline) return [];
    const parts = outline.parts.filter((part) => occupied.has(name) || !isLine(part));
    const declared = occupied.has(name) ? [...outline.names.values()].flatMap((names) => names.declared) : [];
    return {
      name,
      print: script.printOf(name),
      parts: parts.map((part) => writePart(part, pathOfKnot(name))).join(),
      temporaries: [...new Set(declared)],
    };
  });
  return { knots, stories: stories.map(({ id, extra }) => ({ id, ...extra })) };
}
