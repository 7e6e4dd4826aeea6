import { countLeading } from '../base/collections.js';
import type { Entry } from './journal-entries.js';
import { BYTES_PER_CHAR, bytesOfWorld, isExact, type Keyframe } from './keyframes.js';
import { Marks, type Moment } from './marks.js';

const BYTES_PER_ENTRY = 64;
const BYTES_PER_CHECK = 8;
const MAX_SCRATCH_KEYFRAMES = 12;
/** Thinning leaves keyframes at most this many steps apart, which bounds the time that a seek takes. */
const MAX_GAP_STEPS = 1800;
/** Nor does it leave a gap of more than this part of the tape, for steps are forgotten a gap at a time. */
const MAX_GAP_PART = 1 / 3;

function bytesOf(entry: Entry): number {
  return BYTES_PER_ENTRY + ('world' in entry ? bytesOfWorld(entry.world) : entry.text.length * BYTES_PER_CHAR);
}

function bytesOfKeyframes(keyframes: readonly Keyframe[]): number {
  return keyframes.reduce((sum, { world }) => sum + bytesOfWorld(world), 0);
}

/** The data of a recording. */
export class Tape {
  /** In order of step, without the scratch ones. There is always one, and it is at `firstStep`. */
  readonly keyframes: Keyframe[] = [];
  /** One for each step after `firstStep`. */
  checks: number[] = [];
  marks = new Marks();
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
      bytesOfKeyframes(this.scratch) +
      this.journalBytes +
      this.checks.length * BYTES_PER_CHECK +
      this.marks.all.length * BYTES_PER_ENTRY
    );
  }

  get entries(): Entry[] {
    return [...this.journal.values()].flat();
  }

  get lastKeyframe(): Keyframe {
    return this.keyframes[this.keyframes.length - 1];
  }

  after(step: number): readonly Entry[] {
    return this.journal.get(step) ?? [];
  }

  checkOf(step: number): number {
    return this.checks[step - this.firstStep - 1];
  }

  /** The last at or before the step. */
  keyframeFor(step: number): Keyframe {
    const kept = this.keyframes[Math.max(0, this.keyframesUpTo(step) - 1)];
    return this.scratch.reduce((best, each) => (each.step <= step && each.step > best.step ? each : best), kept);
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
      return;
    }
    const at = this.keyframesUpTo(keyframe.step);
    const replaced = this.keyframes[at - 1]?.step === keyframe.step ? 1 : 0;
    this.keyframeBytes += bytesOfWorld(keyframe.world);
    this.keyframeBytes -= bytesOfKeyframes(this.keyframes.splice(at - replaced, replaced, keyframe));
    // What comes before the first exact keyframe can never be reached.
    if (!isExact(this.keyframes[0].world) && isExact(keyframe.world)) this.forgetUntil(at - replaced);
  }

  cutAfter(moment: Moment): void {
    for (let step = this.lastStep; step >= moment.step; step--)
      this.dropEntries(step, step === moment.step ? moment.arrivals : 0);
    this.checks.length = moment.step - this.firstStep;
    this.importedUntil = Math.min(this.importedUntil, moment.step);
    this.marks.dropAfter(moment);
    this.keyframeBytes -= bytesOfKeyframes(this.keyframes.splice(this.keyframesUpTo(moment.step)));
    this.scratch = this.scratch.filter(({ step }) => step <= moment.step);
  }

  /** Thins the keyframes, and then forgets the oldest steps, but never those from `now`'s keyframe on. */
  trim(maxBytes: number, now: number): void {
    if (this.bytes <= maxBytes) return;
    this.scratch = [];
    while (this.bytes > maxBytes) {
      if (this.thin()) continue;
      const next = this.keyframes.findIndex(({ world }, at) => at > 0 && isExact(world));
      if (next < 0 || this.keyframes[next].step > now) return;
      this.forgetUntil(next);
    }
  }

  /** Drops the keyframe that leaves the smallest gap for its age, if any can go. */
  private thin(): boolean {
    const { keyframes, lastStep } = this;
    const widest = Math.min(MAX_GAP_STEPS, this.checks.length * MAX_GAP_PART);
    let [best, least] = [0, 1];
    for (let at = 1; at < keyframes.length - 1; at++) {
      const gap = keyframes[at + 1].step - keyframes[at - 1].step;
      const cost = gap / (lastStep - keyframes[at].step);
      if (gap <= widest && cost < least && !keyframes[at].changed) [best, least] = [at, cost];
    }
    if (best > 0) this.keyframeBytes -= bytesOfKeyframes(keyframes.splice(best, 1));
    return best > 0;
  }

  private forgetUntil(index: number): void {
    const [from, until] = [this.firstStep, this.keyframes[index].step];
    for (let step = from; step < until; step++) this.dropEntries(step, 0);
    this.checks.splice(0, until - from);
    this.marks.dropBefore({ step: until, arrivals: 0 });
    this.keyframeBytes -= bytesOfKeyframes(this.keyframes.splice(0, index));
  }

  private dropEntries(step: number, keeping: number): void {
    for (const entry of this.journal.get(step)?.splice(keeping) ?? []) this.journalBytes -= bytesOf(entry);
    if (keeping === 0) this.journal.delete(step);
  }

  private keyframesUpTo(step: number): number {
    return countLeading(this.keyframes, (keyframe) => keyframe.step <= step);
  }
}
