import type { Runtime } from '../actors/runtime.js';
import { Channel } from '../base/channel.js';
import { TickstageError } from '../base/errors.js';
import type { Clock } from '../clock/clock.js';
import type { DrawPhase } from '../clock/phases.js';
import { type Phase, UPDATE_PHASES } from '../clock/phases.js';
import type { Entry, System } from './schedule.js';

/** Whoever records or replays. */
export interface StepWatcher {
  /** False if the step is not to be taken. */
  beforeStep(): boolean;
  afterStep(): void;
}

const PHASE_NAMES = new Set<string>(UPDATE_PHASES);

interface Steppable {
  readonly game: { readonly ended: boolean };
  readonly clock: Clock;
  readonly runtime: Runtime;
  drawListStale: boolean;
}

/** Takes a step: the clock emits each phase, and that phase's systems are its first subscriber. */
export class Stepper {
  /** Emits when a step or load is over. */
  readonly settled: Channel<void>;
  schedule: readonly Entry[] = [];
  /** Records the draw list, by having each draw phase emitted. */
  draw: (emit: (phase: DrawPhase) => void) => void = () => {};
  watcher: StepWatcher | null = null;
  /** While `settled` emits. */
  notifying = false;
  /** For profiling. Wraps each `wholeStep`, and within it each stage, each system between stages and the `recording`. */
  timer: ((name: string, work: () => void) => void) | null = null;
  private systems: readonly System[] = [];
  private callbacks: (() => void)[] = [];

  constructor(private readonly core: Steppable) {
    this.settled = new Channel(core.clock.code);
    for (const phase of UPDATE_PHASES) this.onPhase(phase, () => this.runSystems());
  }

  onPhase(phase: Phase, work: () => void): void {
    const { clock } = this.core;
    clock.code.as('handler', () => clock.phase$(phase).subscribe(() => this.guarded(work)));
  }

  /** Whether a step, or a handler between steps, is running. */
  get busy(): boolean {
    return this.core.clock.inStep || this.core.clock.drawing || this.core.runtime.dispatcher.cascade.depth > 0;
  }

  forbidInStep(what: string): void {
    if (!this.busy) return;
    throw new TickstageError(`${what} cannot run in mid-step or inside a handler. Wrap it: game.afterStep(() => …).`);
  }

  afterStep(callback: () => void): void {
    const { code } = this.core.clock;
    const { current } = code;
    this.core.clock.forbidInDraw('afterStep');
    if (!this.busy) callback();
    else if (this.callbacks.push(() => code.as(current, callback)) === 1 && !this.core.clock.inStep) {
      this.core.runtime.dispatcher.whenIdle = () => this.runCallbacks();
    }
  }

  /** For a step that is just about to begin. */
  afterNextStep(callback: () => void): void {
    this.callbacks.push(callback);
  }

  step(draw: boolean): void {
    this.timed('wholeStep', () => this.takeStep(draw));
  }

  private timed(name: string, work: () => void): void {
    if (this.timer) this.timer(name, work);
    else work();
  }

  private takeStep(draw: boolean): void {
    const { clock, game, runtime } = this.core;
    const emit = (phase: Phase): void => this.timed(phase, () => clock.emit(phase));
    if (this.watcher?.beforeStep() === false) return;
    clock.beginStep();
    this.core.drawListStale = true;
    try {
      for (const entry of this.schedule) {
        const name = 'stage' in entry ? entry.stage : entry.name;
        this.systems = 'stage' in entry ? entry.systems : [entry];
        if (PHASE_NAMES.has(name)) emit(name as Phase);
        else this.timed(name, () => this.runSystems());
      }
      if (draw && !game.ended) this.draw(emit);
    } finally {
      clock.inStep = false;
      clock.frozen = false;
      if (runtime.rungAlarms.size > 0) runtime.rungAlarms.clear();
    }
    runtime.inputGate.inside(() => this.runCallbacks());
    this.timed('recording', () => this.watcher?.afterStep());
    this.notify();
  }

  notify(): void {
    const outer = this.notifying;
    this.notifying = true;
    this.settled.next();
    this.notifying = outer;
  }

  private runCallbacks(): void {
    if (this.busy) return;
    for (const callback of this.callbacks.splice(0)) this.guarded(callback);
  }

  private runSystems(): void {
    for (const { run } of this.systems) this.guarded(run);
  }

  /** RxJS would rethrow an error on a timer, far from the step that caused it. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.core.runtime.faults.report(error);
    }
  }
}
