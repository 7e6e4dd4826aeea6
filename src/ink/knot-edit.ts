import { containerAt, isPositional, join } from './containers.js';
import type { SavedKnot } from './description.js';
import { matchParts } from './match-parts.js';
import { isLine, isOnlyWords, type Outline, type Part } from './outline.js';
import type { Script } from './script.js';

export interface Position {
  readonly cPath: string;
  readonly idx: number;
  /** The line that it was found by. */
  readonly line: Part;
}

/** Translates the paths in a knot as it was saved to those in the knot as it is now. */
export class KnotEdit {
  private readonly outline: Outline | undefined;
  private readonly matches: ReadonlyMap<Part, Part>;
  private readonly containers: ReadonlyMap<string, Part>;
  private readonly lines: readonly Part[];

  /** Without `saved`, all that is known is that the knot has changed. */
  constructor(
    private readonly script: Script,
    knot: string,
    private readonly saved: SavedKnot | undefined,
  ) {
    const parts = saved?.parts ?? [];
    this.outline = script.outline(knot);
    this.matches = matchParts(parts, this.outline?.parts ?? []);
    this.containers = new Map(parts.filter((part) => !isLine(part)).map((part) => [part.path, part]));
    this.lines = parts.filter(isLine);
  }

  /** A knot, stitch, choice, gather or sequence. */
  container(path: string): string | undefined {
    const old = this.containers.get(path);
    if (old) return this.matches.get(old)?.path;
    const keepsPath = !this.saved || !path.split('.').some(isPositional);
    return keepsPath && containerAt(this.script.root, path) ? path : undefined;
  }

  /** Whether a choice that was not found may be any of several that have its text. */
  isAmbiguous(path: string): boolean {
    const old = this.containers.get(path);
    if (old?.kind !== 'choice' || this.matches.has(old)) return false;
    const { parts = [] } = this.outline ?? {};
    const owner = this.matches.get(this.saved?.parts[old.owner] as Part);
    const taken = new Set(this.matches.values());
    return parts.some(
      (part) => part.kind === 'choice' && part.title === old.title && parts[part.owner] === owner && !taken.has(part),
    );
  }

  /** A choice, and the token that offers it. */
  choice(path: string): { target: string; offer: Position } | undefined {
    const line = this.matches.get(this.containers.get(path) as Part);
    const [, cPath, idx] = /^(.*)\.(\d+)$/.exec(this.outline?.offeredAt.get(line?.path ?? '') ?? '') ?? [];
    return line && cPath ? { target: line.path, offer: { cPath, idx: Number(idx), line } } : undefined;
  }

  /** The same token of the same line, for a call that is under way. */
  token(cPath: string, idx: number): Position | undefined {
    const path = join(cPath, idx);
    for (const old of this.lines) {
      const prefix = join(old.path, '');
      const [index, ...inner] = path.startsWith(prefix) ? path.slice(prefix.length).split('.') : [];
      if (!(Number(index) >= old.start && Number(index) < old.end)) continue;
      const line = this.matches.get(old);
      if (!line) return undefined;
      const steps = [Number(index) - old.start + line.start, ...inner];
      return { cPath: steps.slice(0, -1).reduce<string>(join, line.path), idx: Number(steps.at(-1)), line };
    }
    return undefined;
  }

  /** Where to go on. Between two lines that is after the first, so that a line added there is shown. */
  next(cPath: string, idx: number): Position | undefined {
    const beside = this.lines.filter(({ path }) => path === cPath);
    const previous = beside.find(({ end }) => end === idx);
    const following = beside.find(({ start }) => start === idx);
    if (!previous && !following) return this.token(cPath, idx);
    // Choices may have changed places, and starting at one would skip those now before it.
    const line = following?.kind === 'line' ? this.matches.get(following) : undefined;
    return (
      this.after(previous) ??
      (line && { cPath: line.path, idx: line.start, line }) ??
      this.after(beside.find(({ end }) => end === previous?.start))
    );
  }

  /** Where the rewritten passage before this place now begins. The player may read some of it twice, but misses nothing. */
  startOfRewrite(cPath: string, idx: number): Position | undefined {
    const beside = this.lines.filter(({ path }) => path === cPath);
    const shown = beside.find(({ end }) => end === idx);
    if (!shown) return undefined;
    const lost: Part[] = [];
    let kept: Part | undefined = shown;
    while (kept && !this.matches.has(kept)) {
      lost.unshift(kept);
      kept = beside.find(({ end }) => end === lost[0].start);
    }
    // Further into a scene of which no words are left, only the writer knows where to go on.
    if (lost.length > 1 && !beside.some((line) => line.distinctive && this.matches.has(line))) return undefined;
    const position = kept ? this.after(kept) : lost[0]?.start === 0 ? this.startOf(cPath) : undefined;
    if (!position) return undefined;
    // Logic that has run may be among the new lines in another form, and must not run twice.
    const hasRunLogic = lost.some((line) => (line === shown ? line.condition !== '' : !isOnlyWords(line)));
    const known = new Set(this.matches.values());
    const isNewLogic = (part: Part): boolean => part.kind === 'line' && !known.has(part) && !isOnlyWords(part);
    return hasRunLogic && this.outline?.parts.some(isNewLogic) ? undefined : position;
  }

  /** The start of the knot, stitch, choice or gather that began with the container at `path`. */
  private startOf(path: string): Position | undefined {
    const cPath = this.container(path.replace(/(^|\.)0(\.0)*$/, ''));
    if (cPath === undefined) return undefined;
    const line = this.outline?.parts.find((part) => isLine(part) && join(part.path, '').startsWith(join(cPath, '')));
    // A new parameter would take a value that nobody has passed.
    return line && containerAt(this.script.root, cPath)?.[0]?.['temp='] === undefined
      ? { cPath, idx: 0, line }
      : undefined;
  }

  /** The temporary variables that are new, are declared before `part`, and may be used from there on. */
  newTemporaries(part: Part): string[] {
    const { parts, names } = this.outline as Outline;
    const stitchOf = (each: Part): Part | undefined =>
      each === undefined || each.kind === 'stitch' ? each : stitchOf(parts[each.owner]);
    const lines = [...names].filter(([line]) => stitchOf(line) === stitchOf(part));
    const at = lines.findIndex(([line]) => line === part || parts[line.owner] === part);
    const used = new Set(lines.slice(at).flatMap(([, each]) => each.used));
    const declared = lines.slice(0, at).flatMap(([, each]) => each.declared);
    return declared.filter((name) => name !== '$r' && used.has(name) && !this.saved?.temporaries.includes(name));
  }

  private after(old: Part | undefined): Position | undefined {
    const line = old && this.matches.get(old);
    if (!line) return undefined;
    let [cPath, idx] = [line.path, line.end];
    // At the end of a container, ink goes on after it.
    for (let inner = containerAt(this.script.root, cPath); inner && idx >= inner.length - 1; ) {
      cPath = cPath.split('.').slice(0, -1).join('.');
      const outer = containerAt(this.script.root, cPath) ?? [];
      idx = outer.indexOf(inner) + 1;
      if (idx === 0) return undefined;
      inner = outer;
    }
    return { cPath, idx, line };
  }
}
