import { notNegative, text, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import type { Mark, Moment } from './marks.js';
import { holdPageTimers } from './page-timers.js';
import type { Recording } from './recording.js';
import { seekDroppedWait } from './recording-errors.js';
import type { Tape } from './tape.js';
import { TapeDriver } from './tape-driver.js';
import { writeTape } from './tape-file.js';

function markName(name: string | undefined): string | undefined {
  return name === undefined ? name : text(name, 'The name of a mark');
}

/** What users ask of a recording: seeks, marks and files. */
export class Recorder extends TapeDriver implements Recording {
  /** Somebody has it from `record`, so a tool that started it must leave it running. */
  handedOut = false;

  get firstStep(): number {
    return this.usedTape().firstStep;
  }

  get lastStep(): number {
    if (this.feeding) this.catchUp();
    return this.usedTape().lastStep;
  }

  get bytes(): number {
    return this.tape?.bytes ?? 0;
  }

  rewind(steps: number): void {
    const step = this.core.clock.stepCount - Math.round(notNegative(steps, 'The steps of rewind'));
    this.between(() => this.seek(Math.max(this.firstStep, step)));
  }

  seek(step: number): void {
    this.between(() => {
      const { firstStep, lastStep } = this;
      if (whole(step, 'The step of seek') < firstStep || step > lastStep) {
        throw new TickstageError(`Cannot seek step ${step}: the recording holds steps ${firstStep} to ${lastStep}.`);
      }
      this.goTo({ step, arrivals: 0 });
    });
  }

  mark(name?: string): void {
    const named = markName(name) === undefined ? {} : { name };
    const start = this.startOfCause();
    const add = (): void => {
      this.catchUp();
      this.usedTape().marks.add({ ...this.player.now, ...named, ...(start && { start }) });
    };
    this.usedTape();
    // A handler that marks does so again when its step is replayed.
    if (this.stepOpen && !this.feeding) this.requests.unshift(add);
    else if (!this.stepOpen && !this.seeking && !this.isFeedingNow) add();
  }

  back(marks = 1, name?: string): boolean {
    this.catchUp();
    const target = this.usedTape().marks.before(this.player.now, whole(marks, 'The marks of back', 1), markName(name));
    if (target) this.between(() => this.goTo(target));
    return target !== undefined;
  }

  undo(name?: string): boolean {
    const find = (): Mark | undefined => this.usedTape().marks.last(this.player.now, markName(name));
    const isPossible = find() !== undefined;
    this.between(() => {
      const mark = find();
      if (!mark) return;
      this.goTo(mark.start ?? mark, (tape) => {
        tape.marks.remove(mark);
        this.cutFuture();
      });
    });
    return isPossible;
  }

  discardFuture(): void {
    this.between(() => this.cutFuture());
  }

  export(): string {
    this.core.stepper.forbidInStep('export');
    this.catchUp();
    const tape = this.usedTape();
    // The last step is checked whole, so that no difference goes unnoticed even in a large world.
    const isAtEnd = !this.feeding && !this.stepOpen && this.player.arrivals === 0;
    const last = tape.checkOf(tape.lastStep);
    if (isAtEnd && last < 0 && this.checker.matches(last)) {
      tape.checks[tape.checks.length - 1] = this.checker.take(true);
    }
    return writeTape(tape, this.core);
  }

  /** Takes an exported tape for its own future. Unlike a replay, this leaves those who hold it a recording. */
  adopt(tape: Tape): void {
    this.catchUp();
    this.watch.end();
    this.seeking = true;
    try {
      this.player.restore(tape.keyframes[0].world);
    } finally {
      this.seeking = false;
      this.watch.beginAnew();
    }
    if (this.core.clock.stepCount !== tape.firstStep) {
      this.startOver();
      throw new TickstageError('This recording does not start where its save does.');
    }
    this.tape = tape;
    this.handles.clear();
    this.handles.note();
    this.player.arrivals = 0;
    this.isAhead = false;
    this.arrive();
  }

  /** The moment before the step, or the send between steps, that is running. */
  private startOfCause(): Moment | undefined {
    const { step, arrivals } = this.player.now;
    if (this.stepOpen) return step > this.firstStep ? { step: step - 1, arrivals: 0 } : undefined;
    return this.core.stepper.busy && this.watch.isDelivering
      ? { step, arrivals: Math.max(0, arrivals - 1) }
      : undefined;
  }

  /** Runs a request now or, if it comes from `afterStep`, when the step is on the tape. */
  private between(request: () => void): void {
    this.core.stepper.forbidInStep('Rewinding');
    // A handler that asks for a rewind asks again when a seek replays its step, and is not heard then.
    if (this.seeking || this.isFeedingNow) return;
    if (this.stepOpen) {
      this.requests.push(() => this.between(request));
      return;
    }
    this.catchUp();
    request();
  }

  /** `onArrival` runs before the page hears of the seek. */
  private goTo(target: Moment, onArrival?: (tape: Tape) => void): void {
    const { core, tape, player, watch } = this;
    if (!tape) throw new TickstageError('This replay has ended. Call replay(game, text) again.');
    const start = player.startFor(tape, target);
    const { arrivals } = player;
    core.runtime.inputGate.onRecordingChange?.({ type: 'seek' });
    watch.end();
    const [releaseTimers, show] = [holdPageTimers(core), watch.hide()];
    const before = core.saves.snapshot();
    let isLost = false;
    this.seeking = true;
    this.feeding = true;
    this.seekStep = target.step;
    core.runtime.faults.muted = true;
    this.handles.lend();
    try {
      player.playTo(tape, start, target, !this.isAhead && !this.isReplay);
      this.isAhead = false;
    } catch (error) {
      player.restore(before);
      player.arrivals = arrivals;
      isLost = !before.isExact;
      onArrival = undefined;
      throw error;
    } finally {
      core.runtime.faults.muted = false;
      this.stepOpen = false;
      core.handles.close();
      for (const me of core.runtime.population.byId.values()) me.observers?.states.next(me.state);
      releaseTimers();
      this.trim();
      watch.beginAnew();
      this.announce(show, () => {
        if (isLost) this.startOver(seekDroppedWait());
        this.arrive();
        onArrival?.(tape);
      });
    }
  }

  /** Tells the page where a seek has ended. `loaded$` emits while `seeking` is still true, which tells it from a load. */
  private announce(show: () => void, arrive: () => void): void {
    const { stepper, loaded } = this.core;
    const { notifying } = stepper;
    this.seeking = false;
    arrive();
    stepper.notifying = true;
    show();
    this.seeking = true;
    loaded.next();
    this.seeking = false;
    stepper.notifying = notifying;
    stepper.notify();
  }
}
