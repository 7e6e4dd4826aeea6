import type { Entry } from './arrivals.js';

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

/** The data of a recording. */
export class Tape {
  /** In order of step. There is always one, and it is at `firstStep`. */
  keyframes: Keyframe[];
  /** One for each step after `firstStep`. */
  checks: number[] = [];
  marks: Moment[] = [];
  private readonly journal = new Map<number, Entry[]>();
  private journalBytes = 0;
  private keyframeBytes = 0;

  constructor(first: Keyframe) {
    this.keyframes = [];
    this.setKeyframes([first]);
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
    return this.keyframes.findLast((keyframe) => keyframe.step <= step) ?? this.keyframes[0];
  }

  addEntry(entry: Entry): void {
    const together = this.journal.get(entry.step);
    if (together) together.push(entry);
    else this.journal.set(entry.step, [entry]);
    this.journalBytes += bytesOf(entry);
  }

  addKeyframe(keyframe: Keyframe): void {
    const surplus = this.keyframes
      .filter(({ scratch }) => scratch)
      .toSorted((a, b) => Math.abs(a.step - keyframe.step) - Math.abs(b.step - keyframe.step));
    const kept = this.keyframes.filter((each) => !surplus.includes(each, MAX_SCRATCH_KEYFRAMES - 1));
    this.setKeyframes([...kept, keyframe].sort((a, b) => a.step - b.step));
  }

  cutAfter(moment: Moment): void {
    for (let step = this.lastStep; step >= moment.step; step--)
      this.dropEntries(step, step === moment.step ? moment.arrivals : 0);
    this.checks.length = moment.step - this.firstStep;
    this.marks = this.marks.filter((mark) => !isBefore(moment, mark));
    this.setKeyframes(this.keyframes.filter(({ step }) => step <= moment.step));
  }

  /** Forgets the oldest steps, a keyframe at a time, but never those from `now`'s keyframe on. */
  trim(maxBytes: number, now: number): void {
    if (this.bytes <= maxBytes) return;
    this.setKeyframes(this.keyframes.filter(({ scratch }) => !scratch));
    while (this.bytes > maxBytes && this.keyframes[1]?.step <= now) {
      const [{ step: from }, { step: until }] = this.keyframes;
      for (let step = from; step < until; step++) this.dropEntries(step, 0);
      this.checks.splice(0, until - from);
      this.marks = this.marks.filter(({ step }) => step >= until);
      this.setKeyframes(this.keyframes.slice(1));
    }
  }

  private dropEntries(step: number, keeping: number): void {
    for (const entry of this.journal.get(step)?.splice(keeping) ?? []) this.journalBytes -= bytesOf(entry);
    if (keeping === 0) this.journal.delete(step);
  }

  private setKeyframes(keyframes: Keyframe[]): void {
    this.keyframes = keyframes;
    this.keyframeBytes = keyframes.reduce((sum, { save }) => sum + save.length * BYTES_PER_CHAR, 0);
  }
}
