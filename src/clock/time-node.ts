import type { Observable } from 'rxjs';
import { defer, EMPTY } from 'rxjs';
import { Channel } from '../base/channel.js';
import { checkEvent, oneOf, whole } from '../base/checks.js';
import { oldestFirst } from '../base/collections.js';
import { TickstageError } from '../base/errors.js';
import type { Clock } from './clock.js';
import { MICROTICKS_PER_STEP } from './duration.js';
import type { TimeSource, TimeSourceSettings, TimeSourceState } from './time-source.js';

type Settings = TimeSourceSettings & { target?: { readonly exists?: boolean } };

export interface TimeRegistry {
  readonly clock: Clock;
  retire(node: TimeNode): void;
  recall(node: TimeNode): void;
  forget(node: TimeNode): void;
}

/** One time source. The two roots have no parent and never expire. */
export class TimeNode implements TimeSource {
  name: string | undefined = undefined;
  parent: TimeNode | null = null;
  readonly below = new Set<TimeNode>();
  /** A source has come back into `below`, which must be sorted before it is walked. */
  unordered = false;
  settings: Settings = { period: 1, units: 'steps' };
  ownState: TimeSourceState = 'initial';
  microticksLeft = 0;
  repsCompleted = 0;
  destroyed = false;
  private periodMicroticks = 0;
  private due = false;
  private expiries: Channel<void>;

  constructor(
    readonly id: number,
    readonly registry: TimeRegistry,
  ) {
    this.expiries = new Channel(registry.clock.code);
  }

  get state(): TimeSourceState {
    if (this.ownState !== 'active') return this.ownState;
    for (let above = this.parent; above; above = above.parent) if (above.ownState === 'paused') return 'paused';
    return 'active';
  }

  get expired$(): Observable<void> {
    return defer(() => (this.destroyed ? EMPTY : this.expiries.stream));
  }

  get children(): TimeSource[] {
    return [...this.below].sort(oldestFirst);
  }

  get timeRemaining(): number {
    const steps = this.microticksLeft / MICROTICKS_PER_STEP;
    return Math.max(0, this.settings.units === 'steps' ? steps : steps / this.registry.clock.stepsPerSecond);
  }

  get repsRemaining(): number {
    return (this.settings.reps ?? 1) - this.repsCompleted;
  }

  start(): void {
    this.checkUsable('start');
    this.enter('active');
  }

  pause(): void {
    this.checkUsable('pause');
    if (this.ownState === 'active') this.ownState = 'paused';
  }

  resume(): void {
    this.checkUsable('resume');
    if (this.ownState === 'paused') this.ownState = 'active';
  }

  stop(): void {
    this.registry.clock.forbidInDraw('Stopping a time source');
    this.enter('stopped');
    this.registry.retire(this);
  }

  reset(): void {
    this.checkUsable('reset');
    this.enter('initial');
  }

  reconfigure(changes: Partial<TimeSourceSettings>): void {
    this.checkUsable('reconfigure');
    this.checkNotRoot('reconfigured');
    this.configure({ ...this.settings, ...changes });
    this.enter('initial');
  }

  destroy(): void {
    if (this.destroyed) return;
    this.checkUsable('destroy');
    this.checkNotRoot('destroyed');
    this.destroyed = true;
    for (const child of [...this.below]) child.destroy();
    this.enter('stopped');
    this.parent?.below.delete(this);
    this.registry.forget(this);
    this.complete();
  }

  complete(): void {
    const { expiries } = this;
    // A restore may bring it back.
    this.expiries = new Channel(this.registry.clock.code);
    expiries.complete();
  }

  configure(settings: TimeSourceSettings): void {
    const { period, units, reps = 1, expiry = 'after', target, event } = settings;
    if (reps !== Infinity) whole(reps, 'The reps of a time source', 1);
    oneOf(expiry, ['after', 'nearest'], 'The expiry of a time source');
    if (!event !== !target) throw new TickstageError('A time source needs both "target" and "event", or neither.');
    if (event) checkEvent(event);
    if (target && typeof target.send !== 'function')
      throw new TickstageError('The target of a time source must be an instance.');
    this.periodMicroticks = this.registry.clock.microticks(period, units);
    this.settings = { period, units, reps, expiry, target: target || undefined, event: event || undefined };
  }

  /** Counts one step here and below, and lists what is now due, parents first. */
  tick(due: TimeNode[]): void {
    if (this.ownState === 'paused') return;
    if (this.parent && this.ownState === 'active') {
      this.microticksLeft -= MICROTICKS_PER_STEP;
      this.due =
        this.settings.expiry === 'nearest' ? this.microticksLeft < MICROTICKS_PER_STEP / 2 : this.microticksLeft <= 0;
      if (this.due) due.push(this);
    }
    if (this.unordered) {
      const children = this.children as TimeNode[];
      this.below.clear();
      for (const child of children) this.below.add(child);
      this.unordered = false;
    }
    for (const child of this.below) child.tick(due);
  }

  expire(): void {
    if (!this.due) return;
    this.due = false;
    this.repsCompleted++;
    this.microticksLeft = this.repsRemaining > 0 ? Math.max(0, this.microticksLeft + this.periodMicroticks) : 0;
    if (this.repsRemaining <= 0) this.ownState = 'stopped';
    this.settings.target?.send(this.settings.event as never);
    this.expiries.next();
    this.registry.retire(this);
  }

  private enter(state: TimeSourceState): void {
    this.due = false;
    if (state !== 'stopped') this.registry.recall(this);
    if (this.parent || this.destroyed || state === 'active') this.ownState = state;
    this.microticksLeft = state === 'stopped' ? 0 : this.periodMicroticks;
    if (state !== 'stopped') this.repsCompleted = 0;
    for (const child of this.below) child.enter(state);
  }

  private checkUsable(verb: string): void {
    this.registry.clock.forbidInDraw(`A time source's ${verb}()`);
    if (this.destroyed) throw new TickstageError(`Cannot ${verb} a time source that was destroyed. Create another.`);
  }

  private checkNotRoot(done: string): void {
    if (!this.parent) throw new TickstageError(`time.${this.name} cannot be ${done}. Pause it, or use a child of it.`);
  }
}
