import { TickstageError } from '../index.js';
import { getOrMake, hashText, suggest } from '../utils/index.js';
import { type Container, containerAt, knotOf, OPENING } from './containers.js';
import { Outline } from './outline.js';

/** A knot that a story is in the middle of, and its fingerprint. */
export type Place = readonly [knot: string, print: string];

/** The fields of ink's state that point into the story, by a knot's name and then by counting. */
const POINTERS = /"(?:cPath|previousContentObject|targetPath|originalChoicePath|currentDivertTarget)":"([^".]*)/g;
/** The keys under which a compiled story holds a path. */
const PATH_KEYS = ['->', '->t->', '^->', 'CNT?'];

export function fingerprint(text: string): string {
  return hashText(text);
}

/** Leaves out what an edit elsewhere changes in a knot: whether its visits are counted, and the way to a label. */
function ownContent(key: string, value: unknown): unknown {
  if (key === '#f') return undefined;
  // Saves of format 1 took their fingerprints with these as integers.
  if (typeof value === 'string' && /^-\d+\.0+f$/.test(value)) return Number.parseFloat(value);
  if (typeof value === 'string') return PATH_KEYS.includes(key) ? knotOf(value) : value;
  return value instanceof Object && Object.keys(value).join() === '#f' ? null : value;
}

/** The knots of a story, or the stitches of a knot. */
function namedParts(container: unknown): [name: string, content: object[]][] {
  return Object.entries((container as object[]).at(-1) ?? {}).filter(([name]) => !/[#\s-]/.test(name));
}

/** A compiled story, with a fingerprint and an outline of each knot. */
export class Script {
  readonly root: Container;
  /** The number of each item of each LIST. */
  readonly lists: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly globals: ReadonlySet<string>;
  private readonly outlines = new Map<string, Outline>();
  /** Its knots, functions and stitches, by path. */
  private readonly parts = new Map<string, object[]>();
  private readonly prints: ReadonlyMap<string, string>;

  constructor(
    readonly name: string,
    readonly json: Record<string, unknown>,
  ) {
    this.root = json.root as Container;
    this.lists = (json.listDefs ?? {}) as Script['lists'];
    this.globals = new Set(containerAt(this.root, 'global decl')?.flatMap((token) => token?.['VAR='] ?? []));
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

  /** Its knots and functions, and its opening. */
  get knots(): string[] {
    return [...this.prints.keys()];
  }

  /** Empty for a knot that it does not have. */
  printOf(knot: string): string {
    return this.prints.get(knot) ?? '';
  }

  outline(knot: string): Outline | undefined {
    if (!this.prints.has(knot)) return undefined;
    return getOrMake(this.outlines, knot, () =>
      knot === OPENING
        ? new Outline([...this.root.slice(0, -1), null], '')
        : new Outline(this.parts.get(knot) as Container, knot),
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
  placesOf(state: string): Place[] {
    const knots = new Set(Array.from(state.matchAll(POINTERS), ([, path]) => knotOf(path)));
    return [...knots].map((knot) => [knot, this.printOf(knot)]);
  }
}
