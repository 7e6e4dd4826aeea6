import { Channel } from '../base/channel.js';
import { TickstageError } from '../base/errors.js';
import { DRAW_PHASES, type Phase, UPDATE_PHASES } from '../clock/phases.js';
import { finishUpdate, updateWork } from './update.js';
import type { World } from './world.js';

/** Whoever records or replays. */
export interface StepWatcher {
  beforeStep(): void;
  afterStep(): void;
}

/** Hangs the engine's work on the clock's phases, and takes a step by emitting them. */
export class Stepper {
  /** Emits when a step or load is over. */
  readonly settled: Channel<void>;
  watcher: StepWatcher | null = null;
  /** While `settled` emits. */
  notifying = false;
  /** For profiling. Wraps each `wholeStep`, and within it each phase and the `recording`. */
  timer: ((name: string, work: () => void) => void) | null = null;
  private work!: ReturnType<typeof updateWork>;
  private finish!: () => void;
  private callbacks: (() => void)[] = [];

  constructor(private readonly world: World) {
    this.settled = new Channel(world.clock.code);
    this.plan();
    for (const phase of UPDATE_PHASES) this.hang(phase, () => this.work[phase]());
    for (const phase of DRAW_PHASES) this.hang(phase, () => world.picture.runPhase(phase));
  }

  /** Works out what each phase does for the world's objects. */
  plan(): void {
    this.work = updateWork(this.world);
    this.finish = finishUpdate(this.world);
  }

  /** Whether a step, or a handler between steps, is running. */
  get busy(): boolean {
    return this.world.clock.inStep || this.world.clock.drawing || this.world.runtime.dispatcher.cascade.depth > 0;
  }

  forbidInStep(what: string): void {
    if (!this.busy) return;
    throw new TickstageError(`${what} cannot run in mid-step or inside a handler. Wrap it: game.afterStep(() => …).`);
  }

  afterStep(callback: () => void): void {
    const { code } = this.world.clock;
    const { current } = code;
    this.world.clock.forbidInDraw('afterStep');
    if (!this.busy) callback();
    else if (this.callbacks.push(() => code.as(current, callback)) === 1 && !this.world.clock.inStep) {
      this.world.runtime.dispatcher.whenIdle = () => this.runCallbacks();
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
    const { clock, picture, runtime } = this.world;
    const emit = (phase: Phase): void => this.timed(phase, () => clock.emit(phase));
    this.watcher?.beforeStep();
    clock.beginStep();
    picture.stale = true;
    try {
      for (const phase of UPDATE_PHASES) emit(phase);
      this.finish();
      if (draw && !this.world.rooms.ended) picture.record(emit);
    } finally {
      clock.inStep = false;
      clock.frozen = false;
      if (runtime.rungAlarms.size > 0) runtime.rungAlarms.clear();
    }
    runtime.door.inside(() => this.runCallbacks());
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

  private hang(phase: Phase, work: () => void): void {
    const { clock } = this.world;
    clock.code.as('handler', () => clock.phase$(phase).subscribe(() => this.guarded(work)));
  }

  /** RxJS would rethrow an error on a timer, far from the step that caused it. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.world.runtime.faults.report(error);
    }
  }
}
