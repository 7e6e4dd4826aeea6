import type { Subscription } from 'rxjs';
import type { Arrival, Doorkeeper } from '../actors/door.js';
import { notNegative, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { saveWorld } from '../game/saving/capture.js';
import { loadWorld } from '../game/saving/load.js';
import type { StepWatcher } from '../game/stepper.js';
import type { World } from '../game/world.js';
import { feedEntry, writeEntry } from './arrivals.js';
import { Checker } from './checks.js';
import type { Recording, RecordOptions } from './recording.js';
import { isBefore, type Moment, Tape } from './tape.js';
import { writeTape } from './tape-file.js';

const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** Saving a large world costs some tens of its steps, and recording must add little to the mean. */
const KEYFRAME_STEPS = { small: 60, large: 600 };
const RETRY_STEPS = 10;

/** Writes a game onto a tape while it is at the tape's end, and plays the tape to it while it is not. */
export class Recorder implements Recording, Doorkeeper, StepWatcher {
  feeding = false;
  private tape: Tape | null;
  /** How many of the arrivals after the current step the game has had. */
  private arrivals = 0;
  private seeking = false;
  private stepOpen = false;
  private markWanted = false;
  private nextKeyframe = 0;
  private readonly checker: Checker;
  private readonly loads: Subscription;

  /** With a tape it is a replay: live input is ignored, and it stops at the tape's end. */
  constructor(
    private readonly world: World,
    private readonly options: RecordOptions,
    private readonly played?: Tape,
  ) {
    this.checker = new Checker(world);
    this.tape = played ?? this.freshTape();
    this.loads = world.loaded.stream.subscribe(() => this.onLoad());
    world.runtime.door.keeper = this;
    world.stepper.watcher = this;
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
    const step = this.world.clock.stepCount - Math.round(notNegative(steps, 'The steps of rewind'));
    this.seek(Math.max(this.firstStep, step));
  }

  seek(step: number): void {
    const { firstStep, lastStep } = this;
    if (whole(step, 'The step of seek') < firstStep || step > lastStep) {
      throw new TickstageError(`Cannot seek step ${step}: the recording holds steps ${firstStep} to ${lastStep}.`);
    }
    this.goTo({ step, arrivals: 0 });
  }

  mark(): void {
    const { marks } = this.usedTape();
    if (this.feeding) return;
    if (this.world.clock.inStep) this.markWanted = true;
    else if (marks.length === 0 || isBefore(marks[marks.length - 1], this.now)) marks.push(this.now);
  }

  back(marks = 1): boolean {
    const earlier = this.usedTape().marks.filter((mark) => isBefore(mark, this.now));
    const target = earlier[Math.max(0, earlier.length - whole(marks, 'The marks of back', 1))];
    if (target) this.goTo(target);
    return target !== undefined;
  }

  discardFuture(): void {
    this.world.stepper.forbidInStep('discardFuture');
    const tape = this.usedTape();
    if (this.seeking || !this.feeding) return;
    if (this.played) this.stop();
    else tape.cutAfter(this.now);
    this.feeding = false;
    this.scheduleKeyframe(tape.keyframes[tape.keyframes.length - 1].step);
  }

  export(): string {
    this.world.stepper.forbidInStep('export');
    const tape = this.usedTape();
    // The last step is checked whole, so that no outside change goes unnoticed even in a large world.
    if (
      !this.feeding &&
      this.arrivals === 0 &&
      tape.checkOf(tape.lastStep) < 0 &&
      this.checker.matches(tape.checkOf(tape.lastStep))
    ) {
      tape.checks[tape.checks.length - 1] = this.checker.take(true);
    }
    return writeTape(tape, this.world.version);
  }

  stop(): void {
    const { runtime, stepper } = this.world;
    if (runtime.door.keeper !== this) return;
    runtime.door.keeper = null;
    stepper.watcher = null;
    this.loads.unsubscribe();
    this.feeding = false;
    this.tape = null;
  }

  admit(arrival: Arrival): boolean {
    if (this.seeking || (this.feeding && this.played)) return false;
    if (this.feeding) this.discardFuture();
    const { stepCount, inStep } = this.world.clock;
    this.tape?.addEntry(writeEntry(this.world, inStep ? stepCount - 1 : stepCount, arrival));
    this.arrivals++;
    return true;
  }

  beforeStep(): void {
    if (this.feeding) this.feedUpTo(Infinity);
    // Only arrivals were left of the future, so the coming step is a new one.
    if (this.feeding && this.world.clock.stepCount === this.tape?.lastStep) this.discardFuture();
    this.stepOpen = true;
  }

  afterStep(): void {
    const { tape, world, checker } = this;
    if (!this.stepOpen || !tape) return;
    const step = world.clock.stepCount;
    this.stepOpen = false;
    this.arrivals = 0;
    if (this.feeding && !checker.matches(tape.checkOf(step))) {
      this.depart(tape, step);
      return;
    }
    const isDue = step >= this.nextKeyframe && step > tape.keyframes[tape.keyframes.length - 1].step;
    if (!this.feeding) tape.checks.push(checker.take(isDue));
    if (isDue && this.takeKeyframe(false)) this.scheduleKeyframe(step);
    else if (isDue) this.nextKeyframe = step + RETRY_STEPS;
    if (this.markWanted) this.mark();
    this.markWanted = false;
    tape.trim(this.options.maxBytes ?? DEFAULT_MAX_BYTES, step);
    if (this.feeding && !this.seeking) this.arrive();
  }

  private get now(): Moment {
    return { step: this.world.clock.stepCount, arrivals: this.arrivals };
  }

  /** Also closes a step whose `afterStep` callbacks are the callers. */
  private usedTape(): Tape {
    if (!this.world.clock.inStep) this.afterStep();
    const tape = this.tape ?? this.played;
    if (!tape) throw new TickstageError('This recording has stopped. Call record(game) again.');
    return tape;
  }

  private freshTape(): Tape {
    const save = saveWorld(this.world);
    const step = this.world.clock.stepCount;
    this.checker.take(true);
    this.scheduleKeyframe(step);
    return new Tape({ step, save });
  }

  /** A load from elsewhere leaves the recorded past, so the recording starts over. */
  private onLoad(): void {
    if (this.seeking) return;
    Object.assign(this, { feeding: false, stepOpen: false, arrivals: 0 });
    if (this.played) this.stop();
    else this.tape = this.freshTape();
  }

  private scheduleKeyframe(last: number): void {
    this.nextKeyframe = last + (this.options.keyframeEvery ?? KEYFRAME_STEPS[this.checker.small ? 'small' : 'large']);
  }

  private takeKeyframe(scratch: boolean): boolean {
    try {
      this.tape?.addKeyframe({ step: this.world.clock.stepCount, save: saveWorld(this.world), scratch });
      return true;
    } catch (error) {
      // A step that cannot be saved is reached by replaying from an earlier keyframe.
      if (error instanceof TickstageError) return false;
      throw error;
    }
  }

  private goTo(target: Moment): void {
    const { world } = this;
    world.stepper.forbidInStep('Rewinding');
    // A handler that asks for a rewind asks again when its step is replayed.
    if (this.seeking) return;
    const tape = this.tape;
    if (!tape) throw new TickstageError('This replay has ended. Call replay(game, text) again.');
    const keyframe = tape.keyframeFor(target.step);
    const { faults, door } = world.runtime;
    this.seeking = true;
    this.feeding = true;
    faults.muted = true;
    try {
      door.apart(() => {
        if (isBefore(target, this.now) || keyframe.step > this.now.step) {
          loadWorld(world, keyframe.save);
          this.arrivals = 0;
        }
        for (let left = target.step - this.now.step - 1; left >= 0; left--) {
          world.stepper.step(false);
          // Holding a rewind key seeks the steps just before this one next.
          if (left >= 2 && (left & (left - 1)) === 0) this.takeKeyframe(true);
        }
        this.feedUpTo(target.arrivals);
        if (target.arrivals > 0) world.stepper.settled.next();
      });
    } finally {
      this.seeking = false;
      faults.muted = false;
    }
    tape.trim(this.options.maxBytes ?? DEFAULT_MAX_BYTES, target.step);
    this.arrive();
  }

  private feedUpTo(count: number): void {
    const entries = this.tape?.after(this.world.clock.stepCount) ?? [];
    while (this.arrivals < Math.min(count, entries.length)) feedEntry(this.world, entries[this.arrivals++]);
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
    const exact = tape.checkOf(step) < 0 || !(tape.checkOf(step - 1) < 0);
    const error = new TickstageError(
      `The game has left its recording ${exact ? 'in' : 'by'} step ${step}: its hash differs. Something changed it ` +
        'from outside, other than input, send, broadcast and pause, or it is not deterministic: try verifyDeterminism.',
    );
    this.feeding = false;
    if (this.played) this.stop();
    else this.tape = this.freshTape();
    if (this.seeking) throw error;
    this.world.runtime.faults.report(error);
  }
}
