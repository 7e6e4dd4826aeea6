import type { Subscription } from 'rxjs';
import type { ExternalEvent, Journal } from '../actors/input-gate.js';
import { isResumable } from '../actors/saved-scopes.js';
import { notNegative, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { Core } from '../core/core.js';
import type { StepWatcher } from '../core/stepper.js';
import { Checker } from './checks.js';
import { feedEntry, writeEntry } from './journal-entries.js';
import type { Recording, RecordOptions } from './recording.js';
import { leftRecording, recordingStopped } from './recording-errors.js';
import { isBefore, type Keyframe, type Moment, Tape } from './tape.js';
import { writeTape } from './tape-file.js';

const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** Saving a large world and hashing it cost over a hundred of its steps, and recording must add little to the mean. */
const KEYFRAME_STEPS = { small: 60, large: 1800 };
const RETRY_STEPS = 10;

/** Writes a game onto a tape while it is at the tape's end, and plays the tape to it while it is not. */
export class Recorder implements Recording, Journal, StepWatcher {
  feeding = false;
  /** Somebody has it from `record`, so a tool that started it must leave it running. */
  handedOut = false;
  private tape: Tape | null;
  /** How many of the arrivals after the current step the game has had. */
  private arrivals = 0;
  seeking = false;
  /** What `afterStep` callbacks have asked for. It waits until they have all run, and the step is on the tape. */
  private requests: (() => void)[] = [];
  private stepOpen = false;
  private markWanted = false;
  private nextKeyframe = 0;
  /** Why it had to stop, if it had to. */
  private failure: TickstageError | undefined;
  private readonly checker: Checker;
  private readonly loads: Subscription;

  get isReplay(): boolean {
    return this.played !== undefined;
  }

  /** With a tape it is a replay: live input is ignored, and it stops at the tape's end. */
  constructor(
    private readonly core: Core,
    private readonly options: RecordOptions,
    private readonly played?: Tape,
  ) {
    this.checker = new Checker(core);
    this.tape = played ?? this.freshTape();
    this.loads = core.loaded.stream.subscribe(() => this.seeking || this.startOver());
    core.runtime.inputGate.journal = this;
    core.stepper.watcher = this;
    if (played) this.arrive();
  }

  get firstStep(): number {
    return this.usedTape().firstStep;
  }

  get lastStep(): number {
    return this.usedTape().lastStep;
  }

  get bytes(): number {
    return this.tape?.bytes ?? 0;
  }

  rewind(steps: number): void {
    const step = this.core.clock.stepCount - Math.round(notNegative(steps, 'The steps of rewind'));
    this.seek(Math.max(this.firstStep, step));
  }

  seek(step: number): void {
    if (this.postpones(() => this.seek(step))) return;
    const { firstStep, lastStep } = this;
    if (whole(step, 'The step of seek') < firstStep || step > lastStep) {
      throw new TickstageError(`Cannot seek step ${step}: the recording holds steps ${firstStep} to ${lastStep}.`);
    }
    this.goTo({ step, arrivals: 0 });
  }

  mark(): void {
    const tape = this.usedTape();
    // A handler that marks does so again when its step is replayed.
    if (this.stepOpen) this.markWanted = !this.feeding;
    else if (!this.seeking) tape.mark(this.now);
  }

  back(marks = 1): boolean {
    const target = this.usedTape().markBefore(this.now, whole(marks, 'The marks of back', 1));
    if (target && !this.postpones(() => this.goTo(target))) this.goTo(target);
    return target !== undefined;
  }

  discardFuture(): void {
    if (!this.postpones(() => this.discardFuture())) this.cutFuture();
  }

  private cutFuture(): void {
    const tape = this.usedTape();
    if (!this.feeding) return;
    if (this.played) this.stop();
    else tape.cutAfter(this.now);
    this.feeding = false;
    this.core.runtime.inputGate.onRecordingChange?.({ type: 'takeOver', arrivals: this.arrivals });
    this.scheduleKeyframe(tape.keyframeFor(Infinity).step);
  }

  export(): string {
    this.core.stepper.forbidInStep('export');
    const tape = this.usedTape();
    // The last step is checked whole, so that no outside change goes unnoticed even in a large world.
    const isAtEnd = !this.feeding && !this.stepOpen && this.arrivals === 0;
    const last = tape.checkOf(tape.lastStep);
    if (isAtEnd && last < 0 && this.checker.matches(last)) {
      tape.checks[tape.checks.length - 1] = this.checker.take(true);
    }
    return writeTape(tape, this.core.version);
  }

  /** Takes an exported tape for its own future. Unlike a replay, this leaves those who hold it a recording. */
  adopt(tape: Tape): void {
    this.seeking = true;
    try {
      this.core.saves.load(tape.keyframes[0].save, 'exact');
    } finally {
      this.seeking = false;
    }
    if (this.core.clock.stepCount !== tape.firstStep) {
      this.startOver();
      throw new TickstageError('This recording does not start where its save does.');
    }
    this.tape = tape;
    this.arrivals = 0;
    this.scheduleKeyframe(tape.firstStep);
    this.arrive();
  }

  stop(): void {
    const { runtime, stepper } = this.core;
    if (runtime.inputGate.journal !== this) return;
    runtime.inputGate.journal = null;
    stepper.watcher = null;
    this.core.time.frees = true;
    this.loads.unsubscribe();
    this.feeding = false;
    this.tape = null;
  }

  admit(external: ExternalEvent): boolean {
    // What a `select` subscriber sends in answer to a replayed step is in the journal already.
    if (this.seeking || (this.feeding && (this.played || this.core.stepper.notifying))) return false;
    if (this.feeding) this.cutFuture();
    const { stepCount, inStep } = this.core.clock;
    this.tape?.addEntry(writeEntry(this.core, inStep ? stepCount - 1 : stepCount, external));
    this.arrivals++;
    return true;
  }

  beforeStep(): void {
    this.core.time.frees = !this.tape?.keepsSources;
    if (this.feeding) this.feedUpTo(Infinity);
    // Only arrivals were left of the future, so the coming step is a new one.
    if (this.feeding && this.core.clock.stepCount === this.tape?.lastStep) this.cutFuture();
    this.stepOpen = true;
  }

  afterStep(): void {
    const { tape, core, checker } = this;
    if (!this.stepOpen || !tape) return;
    const step = core.clock.stepCount;
    this.stepOpen = false;
    this.arrivals = 0;
    if (this.feeding && !checker.matches(tape.checkOf(step))) {
      this.depart(tape, step);
      return;
    }
    const isDue = step >= this.nextKeyframe && step > tape.keyframeFor(Infinity).step;
    if (!this.feeding) tape.checks.push(checker.take(isDue));
    if (isDue && this.takeKeyframe(false)) this.scheduleKeyframe(step);
    else if (isDue) this.nextKeyframe = step + RETRY_STEPS;
    if (this.markWanted) this.mark();
    this.markWanted = false;
    tape.trim(this.options.maxBytes ?? DEFAULT_MAX_BYTES, step);
    if (this.feeding && !this.seeking) this.arrive();
    for (const request of this.requests.splice(0)) request();
  }

  /** A handler that asks for a rewind asks again when a seek replays its step, and is not heard then. */
  private postpones(request: () => void): boolean {
    this.core.stepper.forbidInStep('Rewinding');
    if (this.stepOpen && !this.seeking) this.requests.push(request);
    return this.stepOpen || this.seeking;
  }

  private get now(): Moment {
    return { step: this.core.clock.stepCount, arrivals: this.arrivals };
  }

  private usedTape(): Tape {
    const tape = this.tape ?? this.played;
    if (!tape) throw this.failure ?? new TickstageError('This recording has stopped. Call record(game) again.');
    return tape;
  }

  private freshTape(): Tape {
    const save = this.core.game.save();
    const step = this.core.clock.stepCount;
    this.checker.take(true);
    this.scheduleKeyframe(step);
    return new Tape({ step, save });
  }

  private scheduleKeyframe(last: number): void {
    this.nextKeyframe = last + (this.options.keyframeEvery ?? KEYFRAME_STEPS[this.checker.small ? 'small' : 'large']);
  }

  private takeKeyframe(scratch: boolean): boolean {
    // A wait that a load does not bring back would send the replay another way.
    const save = isResumable(this.core.runtime) ? this.trySave() : undefined;
    if (save !== undefined) this.tape?.addKeyframe({ step: this.core.clock.stepCount, save, scratch });
    return save !== undefined;
  }

  private trySave(): string | undefined {
    try {
      return this.core.game.save();
    } catch (error) {
      if (error instanceof TickstageError) return undefined;
      throw error;
    }
  }

  private goTo(target: Moment): void {
    const { core, tape, arrivals } = this;
    if (!tape) throw new TickstageError('This replay has ended. Call replay(game, text) again.');
    const before = this.trySave();
    this.seeking = true;
    this.feeding = true;
    core.runtime.faults.muted = true;
    core.handles.open();
    try {
      this.replayTo(target, tape.keyframeFor(target.step));
    } catch (error) {
      if (before === undefined) this.startOver();
      else core.saves.load(before, 'exact');
      this.arrivals = before === undefined ? 0 : arrivals;
      throw error;
    } finally {
      core.runtime.faults.muted = false;
      this.seeking = false;
      this.stepOpen = false;
      core.handles.close();
      this.tape?.trim(this.options.maxBytes ?? DEFAULT_MAX_BYTES, this.now.step);
      this.arrive();
      core.stepper.notify();
    }
  }

  private replayTo(target: Moment, keyframe: Keyframe): void {
    if (!isBefore(this.now, target) || keyframe.step > this.now.step) {
      this.core.saves.load(keyframe.save, 'exact');
      this.arrivals = 0;
    }
    for (let left = target.step - this.now.step - 1; left >= 0; left--) {
      this.core.stepper.step(false);
      // Holding a rewind key seeks the steps just before this one next.
      if (left >= 2 && (left & (left - 1)) === 0) this.takeKeyframe(true);
    }
    this.feedUpTo(target.arrivals);
  }

  private feedUpTo(count: number): void {
    const entries = this.tape?.after(this.core.clock.stepCount) ?? [];
    while (this.arrivals < Math.min(count, entries.length)) feedEntry(this.core, entries[this.arrivals++]);
  }

  /** Works out whether any future is left. */
  private arrive(): void {
    const { tape, played } = this;
    if (!tape) return;
    if (played && this.now.step === tape.lastStep) this.feedUpTo(Infinity);
    this.feeding = isBefore(this.now, tape.end);
    if (played && !this.feeding) this.stop();
  }

  private depart(tape: Tape, step: number): void {
    const error = leftRecording(tape, step);
    if (this.seeking) throw error;
    this.startOver(error);
  }

  /** The game is no longer where the tape says. */
  private startOver(error?: Error): void {
    const { inputGate, faults } = this.core.runtime;
    if (this.feeding) inputGate.onRecordingChange?.({ type: 'restart', arrivals: 0, error });
    Object.assign(this, { feeding: false, stepOpen: false, arrivals: 0, requests: [] });
    try {
      if (this.played) this.stop();
      else this.tape = this.freshTape();
    } catch (cause) {
      if (!(cause instanceof TickstageError)) throw cause;
      this.stop();
      this.failure = recordingStopped(cause);
      inputGate.onRecordingChange?.({ type: 'stopped', error: this.failure });
    }
    if (error) faults.report(error);
    // An inspector shows it, and may have started the recording without the game's knowledge.
    if (this.failure && this.handedOut) faults.report(this.failure);
  }
}
