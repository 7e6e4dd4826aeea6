import { Story } from 'inkjs';
import { messageOf, suggest, TickstageError } from '../base/errors.js';
import { parseInk } from '../formats/ink-json.js';
import { Digest } from '../save/hash.js';

/** Stands for a knot's name: the part of a story before its first knot. */
export const OPENING = '(opening)';
/** The fields of ink's state that point into the story, by a knot's name and then by counting. */
const POINTERS = /"(?:cPath|previousContentObject|targetPath|originalChoicePath|currentDivertTarget)":"([^".]*)/g;

export function fingerprint(text: string): string {
  return new Digest().text(text).hex;
}

export function knotOf(path: string): string {
  const [first] = path.split('.');
  return /^\d*$/.test(first) ? OPENING : first;
}

/** A compiled story, and what tells whether a saved place in it is still the same place. */
export class Script {
  readonly json: Record<string, unknown>;
  private readonly prints: ReadonlyMap<string, string>;

  constructor(
    readonly name: string,
    source: string | object,
  ) {
    try {
      this.json = typeof source === 'string' ? parseInk(source.trim()) : source;
      // Damaged JSON, or that of another version of ink, is refused here and not when the story is first spawned.
      new Story(this.json);
      const root = this.json.root as unknown[];
      const parts = { ...(root.at(-1) as object), [OPENING]: root.slice(0, -1) };
      this.prints = new Map(
        Object.entries(parts).map(([knot, content]) => [knot, fingerprint(JSON.stringify(content))]),
      );
    } catch (cause) {
      throw new TickstageError(
        `The source of story "${name}" is not compiled ink (${messageOf(cause)}). Import the .ink file with the Vite ` +
          'plugin, or export it as JSON from Inky.',
        { cause },
      );
    }
  }

  checkKnot(path: string): void {
    const named = (container: unknown): [string, unknown][] =>
      Object.entries((container as object[]).at(-1) ?? {}).filter(([name]) => !/[#\s-]/.test(name));
    const known = named(this.json.root).flatMap(([knot, content]) => [
      knot,
      ...named(content).map(([stitch]) => `${knot}.${stitch}`),
    ]);
    if (!known.includes(path))
      throw new TickstageError(`Story "${this.name}" has no knot "${path}".${suggest(path, known)}`);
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
