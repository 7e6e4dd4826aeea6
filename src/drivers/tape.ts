import { countLeading } from '../base/collections.js';
import type { Entry } from './journal-entries.js';

export interface Keyframe {
  readonly step: number;
  readonly save: string;
  /** Made to speed up seeks near it, and dropped first. */
  readonly scratch?: boolean;
}

/** A place on the tape: after a step, and after some of what arrived before the next. */
export interface Moment {
  readonly step: number;
  readonly arrivals: number;
}

const BYTES_PER_CHAR = 2;
const BYTES_PER_ENTRY = 64;
const BYTES_PER_CHECK = 8;
const MAX_SCRATCH_KEYFRAMES = 12;

export function isBefore(a: Moment, b: Moment): boolean {
  return a.step < b.step || (a.step === b.step && a.arrivals < b.arrivals);
}

function bytesOf(entry: Entry): number {
  return BYTES_PER_ENTRY + entry.text.length * BYTES_PER_CHAR;
}

function bytesOfSaves(keyframes: readonly Keyframe[]): number {
  return keyframes.reduce((sum, { save }) => sum + save.length * BYTES_PER_CHAR, 0);
}

/** The data of a recording. */
export class Tape {
  /** In order of step, without the scratch ones. There is always one, and it is at `firstStep`. */
  readonly keyframes: Keyframe[] = [];
  /** One for each step after `firstStep`. */
  checks: number[] = [];
  /** In order. */
  marks: Moment[] = [];
  /** The steps up to this one were read from a file, and so may have been played by other code. */
  importedUntil = -1;
  private scratch: Keyframe[] = [];
  /** It began in format 1, whose hashes count the time sources that are now freed. */
  keepsSources = false;
  private readonly journal = new Map<number, Entry[]>();
  private journalBytes = 0;
  private keyframeBytes = 0;

  constructor(first: Keyframe) {
    this.addKeyframe(first);
  }

  get firstStep(): number {
    return this.keyframes[0].step;
  }

  get lastStep(): number {
    return this.firstStep + this.checks.length;
  }

  get end(): Moment {
    return { step: this.lastStep, arrivals: this.after(this.lastStep).length };
  }

  get bytes(): number {
    return (
      this.keyframeBytes +
      bytesOfSaves(this.scratch) +
      this.journalBytes +
      this.checks.length * BYTES_PER_CHECK +
      this.marks.length * BYTES_PER_ENTRY
    );
  }

  get entries(): Entry[] {
    return [...this.journal.values()].flat();
  }

  after(step: number): readonly Entry[] {
    return this.journal.get(step) ?? [];
  }

  checkOf(step: number): number {
    return this.checks[step - this.firstStep - 1];
  }

  keyframeFor(step: number): Keyframe {
    const kept = this.keyframes[Math.max(0, this.keyframesUpTo(step) - 1)];
    return this.scratch.reduce((best, each) => (each.step <= step && each.step > best.step ? each : best), kept);
  }

  mark(moment: Moment): void {
    const { marks } = this;
    if (marks.length === 0 || isBefore(marks[marks.length - 1], moment)) {
      marks.push(moment);
      return;
    }
    const at = this.marksBefore(moment);
    if (isBefore(moment, marks[at])) marks.splice(at, 0, moment);
  }

  /** So many marks back, or else the first, if that is before the moment. */
  markBefore(moment: Moment, count: number): Moment | undefined {
    const earlier = this.marksBefore(moment);
    return earlier > 0 ? this.marks[Math.max(0, earlier - count)] : undefined;
  }

  addEntry(entry: Entry): void {
    const together = this.journal.get(entry.step);
    if (together) together.push(entry);
    else this.journal.set(entry.step, [entry]);
    this.journalBytes += bytesOf(entry);
  }

  addKeyframe(keyframe: Keyframe): void {
    if (keyframe.scratch) {
      const distance = ({ step }: Keyframe): number => Math.abs(step - keyframe.step);
      const nearestFirst = this.scratch.toSorted((a, b) => distance(a) - distance(b));
      this.scratch = [keyframe, ...nearestFirst].slice(0, MAX_SCRATCH_KEYFRAMES);
    } else {
      this.keyframes.splice(this.keyframesUpTo(keyframe.step), 0, keyframe);
      this.keyframeBytes += bytesOfSaves([keyframe]);
    }
  }

  cutAfter(moment: Moment): void {
    for (let step = this.lastStep; step >= moment.step; step--)
      this.dropEntries(step, step === moment.step ? moment.arrivals : 0);
    this.checks.length = moment.step - this.firstStep;
    this.importedUntil = Math.min(this.importedUntil, moment.step);
    this.marks.length = countLeading(this.marks, (mark) => !isBefore(moment, mark));
    this.keyframeBytes -= bytesOfSaves(this.keyframes.splice(this.keyframesUpTo(moment.step)));
    this.scratch = this.scratch.filter(({ step }) => step <= moment.step);
  }

  /** Forgets the oldest steps, a keyframe at a time, but never those from `now`'s keyframe on. */
  trim(maxBytes: number, now: number): void {
    if (this.bytes <= maxBytes) return;
    this.scratch = [];
    while (this.bytes > maxBytes && this.keyframes[1]?.step <= now) {
      const [{ step: from }, { step: until }] = this.keyframes;
      for (let step = from; step < until; step++) this.dropEntries(step, 0);
      this.checks.splice(0, until - from);
      this.marks.splice(0, this.marksBefore({ step: until, arrivals: 0 }));
      this.keyframeBytes -= bytesOfSaves(this.keyframes.splice(0, 1));
    }
  }

  private dropEntries(step: number, keeping: number): void {
    for (const entry of this.journal.get(step)?.splice(keeping) ?? []) this.journalBytes -= bytesOf(entry);
    if (keeping === 0) this.journal.delete(step);
  }

  private keyframesUpTo(step: number): number {
    return countLeading(this.keyframes, (keyframe) => keyframe.step <= step);
  }

  private marksBefore(moment: Moment): number {
    return countLeading(this.marks, (mark) => isBefore(mark, moment));
  }
}
