import type { Observable } from 'rxjs';
import type { TimeUnits } from './duration.js';

/** Where a time source is in its life. */
export type TimeSourceState = 'initial' | 'active' | 'paused' | 'stopped';

/** How a time source counts, and what it does on expiry. */
export interface TimeSourceSettings {
  period: number;
  units: TimeUnits;
  /** How often it expires: 1 by default, and `Infinity` for ever. */
  reps?: number;
  /** For a period between two steps: the step after it (the default), or the nearest one. */
  expiry?: 'after' | 'nearest';
  /** The instance that is sent `event` on expiry, and that it ends with. Unlike a subscription, this is saved. */
  target?: { send(event: never): void };
  event?: { type: string; [field: string]: unknown };
}

/** Options of `game.createTimeSource`. */
export interface TimeSourceOptions extends TimeSourceSettings {
  /** `game.time.game` by default. */
  parent?: TimeSource;
  /** What `game.timeSource(name)` finds it by. */
  name?: string;
}

/** A timer in a tree of timers. It outlives rooms, and does nothing until it is started. */
export interface TimeSource {
  readonly name: string | undefined;
  /** `'paused'` also while a source above it is. */
  readonly state: TimeSourceState;
  /** Until the next expiry, in its own units. */
  readonly timeRemaining: number;
  readonly repsCompleted: number;
  readonly repsRemaining: number;
  readonly children: readonly TimeSource[];
  /** Emits on each expiry, and completes when the source is destroyed. */
  readonly expired$: Observable<void>;
  /** Starts it and its descendants anew, time and reps. */
  start(): void;
  /** Holds it and all below it, also those started later. */
  pause(): void;
  resume(): void;
  /** Stops it and its descendants. */
  stop(): void;
  /** Returns it and its descendants to `'initial'`. */
  reset(): void;
  /** Changes the given settings and resets it. */
  reconfigure(settings: Partial<TimeSourceSettings>): void;
  /** Ends it and its descendants for good. */
  destroy(): void;
}
