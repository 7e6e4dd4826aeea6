import type { Observable } from 'rxjs';
import { Channel } from '../base/channel.js';
import { oneOf, whole } from '../base/checks.js';
import { TickstageError } from '../base/errors.js';
import { CodeTimers } from './code-timers.js';
import { type TimeUnits, toMicroticks } from './duration.js';
import { PHASES, type Phase, type PhaseEvent } from './phases.js';
import { TimerQueue } from './timer-queue.js';

/** Counts steps and emits their phases. Whoever subscribes to a phase first, as the engine does, hears it first. */
export class Clock {
  readonly timers = new TimerQueue();
  readonly code = new CodeTimers();
  stepCount = 0;
  inStep = false;
  drawing = false;
  /** Runs the game's code only to see what it returns. It can change nothing. */
  dryRun = <T>(work: () => T): T => this.lock('a context function', work);
  /** What locks the world, if that is not a draw event. */
  private lockedBy: string | undefined = undefined;
  /** The names of the pauses that have not been resumed, sorted. That of a plain `pause()` is empty. */
  pauses: readonly string[] = [];
  /** How many menus of the page hold the game still. They are no part of the world. */
  holds = 0;
  frozenSteps = 0;
  /** Whether this step is frozen, and whether it is frozen or paused. Fixed as it begins, so that steps are whole. */
  frozen = false;
  halted = false;
  /** A recording's, while the page has control. Hears what is about to change, and what instance that concerns. */
  onTouch: ((what: string, me?: object) => void) | null = null;

  private readonly everyPhase = new Channel<PhaseEvent>(this.code);
  private readonly byPhase = Object.fromEntries(PHASES.map((phase) => [phase, new Channel<PhaseEvent>(this.code)]));

  constructor(readonly stepsPerSecond: number) {
    whole(stepsPerSecond, 'stepsPerSecond', 1);
  }

  get paused(): boolean {
    return this.pauses.length > 0;
  }

  setPaused(paused: boolean, name = ''): void {
    this.pauses = [...this.pauses.filter((each) => each !== name), ...(paused ? [name] : [])].sort();
  }

  get phases$(): Observable<PhaseEvent> {
    return this.everyPhase.stream;
  }

  phase$(phase: Phase): Observable<PhaseEvent> {
    return this.byPhase[oneOf(phase, PHASES, 'A phase')].stream;
  }

  beginStep(): void {
    this.stepCount++;
    this.inStep = true;
    this.frozen = this.frozenSteps > 0;
    this.halted = this.frozen || this.paused;
    if (this.frozen) this.frozenSteps--;
  }

  emit(phase: Phase): void {
    const event = { phase, step: this.stepCount };
    this.byPhase[phase].next(event);
    this.everyPhase.next(event);
  }

  microticks(period: number, units: TimeUnits): number {
    return toMicroticks(period, units, this.stepsPerSecond);
  }

  /** Guards everything that changes the world. */
  forbidInDraw(what: string, me?: object): void {
    this.onTouch?.(what, me);
    if (!this.drawing) return;
    throw new TickstageError(
      `${what} is not allowed in ${this.lockedBy ?? 'a draw event, because draw events are skipped while a host catches up. Move it to "step" or "endStep"'}.`,
    );
  }

  /** Runs code that must not change the world. `where` completes "is not allowed in". */
  lock<T>(where: string, work: () => T): T {
    const { drawing, lockedBy } = this;
    this.drawing = true;
    this.lockedBy = where;
    try {
      return work();
    } finally {
      this.drawing = drawing;
      this.lockedBy = lockedBy;
    }
  }

  dispose(): void {
    this.everyPhase.complete();
    for (const channel of Object.values(this.byPhase)) channel.complete();
  }
}
