// Hot reload imports this file, also in games that have not installed inkjs.
import { suggest, TickstageError } from '../base/errors.js';
import { Digest } from '../save/hash.js';

/** Stands for a knot's name: the part of a story before its first knot. */
export const OPENING = '(opening)';
/** The fields of ink's state that point into the story, by a knot's name and then by counting. */
const POINTERS = /"(?:cPath|previousContentObject|targetPath|originalChoicePath|currentDivertTarget)":"([^".]*)/g;
/** The keys under which a compiled story holds a path. */
const PATH_KEYS = ['->', '->t->', '^->', 'CNT?'];

export function fingerprint(text: string): string {
  return new Digest().text(text).hex;
}

export function knotOf(path: string): string {
  const [first] = path.split('.');
  return /^\d*$/.test(first) ? OPENING : first;
}

/** Leaves out what an edit elsewhere changes in a knot: whether its visits are counted, and the way to a label. */
function ownContent(key: string, value: unknown): unknown {
  if (key === '#f') return undefined;
  if (typeof value === 'string') return PATH_KEYS.includes(key) ? knotOf(value) : value;
  return value instanceof Object && Object.keys(value).join() === '#f' ? null : value;
}

/** The knots of a story, or the stitches of a knot. */
function namedParts(container: unknown): [name: string, content: object[]][] {
  return Object.entries((container as object[]).at(-1) ?? {}).filter(([name]) => !/[#\s-]/.test(name));
}

/** A compiled story, and what tells whether a saved place in it is still the same place. */
export class Script {
  /** Its knots, functions and stitches, by path. */
  private readonly parts = new Map<string, object[]>();
  private readonly prints: ReadonlyMap<string, string>;

  constructor(
    readonly name: string,
    readonly json: Record<string, unknown>,
  ) {
    const knots = namedParts(json.root);
    for (const [knot, content] of knots) {
      this.parts.set(knot, content);
      for (const [stitch, inner] of namedParts(content)) this.parts.set(`${knot}.${stitch}`, inner);
    }
    const opening = [OPENING, (json.root as object[]).slice(0, -1)] as const;
    this.prints = new Map(
      [opening, ...knots].map(([knot, content]) => [knot, fingerprint(JSON.stringify(content, ownContent))]),
    );
  }

  has(path: string): boolean {
    return this.parts.has(path);
  }

  /** The EXTERNAL functions that it calls. */
  externals(): string[] {
    return [...new Set(Array.from(JSON.stringify(this.json).matchAll(/"x\(\)":"([^"]+)"/g), ([, name]) => name))];
  }

  /** Refuses a path that the story cannot start from. */
  checkKnot(path: string): void {
    const [first] = this.parts.get(path) ?? [];
    if (!this.has(path))
      throw new TickstageError(`Story "${this.name}" has no knot "${path}".${suggest(path, this.parts.keys())}`);
    if (first instanceof Object && 'temp=' in first)
      throw new TickstageError(
        `The knot "${path}" of story "${this.name}" takes parameters, so only ink can go there.`,
      );
  }

  /** The knots that a state is in the middle of, with their fingerprints. */
  placesOf(state: string): [knot: string, print: string][] {
    const knots = new Set(Array.from(state.matchAll(POINTERS), ([, path]) => knotOf(path)));
    return [...knots].map((knot) => [knot, this.prints.get(knot) ?? '']);
  }

  /** ink finds its place by counting, so in an edited knot it would go on from a wrong line. */
  checkPlaces(places: readonly (readonly [knot: string, print: string])[]): void {
    const [edited] = places.find(([knot, print]) => this.prints.get(knot) !== print) ?? [];
    if (edited === undefined) return;
    throw new TickstageError(
      `story "${this.name}" was saved in ${edited === OPENING ? 'its opening' : `the knot "${edited}"`}, which has been ` +
        'edited since. In "migrate", set its vars.resumeAt to a knot to go on from.',
    );
  }
}
