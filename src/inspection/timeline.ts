import { Subject } from 'rxjs';
import { Recorder } from '../drivers/recorder.js';
import { readTape } from '../drivers/tape-file.js';
import type { World } from '../game/world.js';
import { reading } from '../state/envelope.js';
import type { Notice, TimelineChange } from './inspection.js';

const BETWEEN_STEPS = 0.5;

/** Follows a game's recordings, to tell what happens for the first time from what is played again. */
export class Timeline {
  readonly changes = new Subject<TimelineChange>();
  private started: Recorder | undefined;
  /** All up to this time has been heard. */
  private heardUntil: number;
  private lastNoticed = -1;

  constructor(
    private readonly world: World,
    signal: AbortSignal,
  ) {
    const { runtime, stepper, loaded, clock } = world;
    this.heardUntil = clock.stepCount;
    const subscription = stepper.settled.stream.subscribe(() => this.reach(clock.stepCount));
    subscription.add(loaded.stream.subscribe(() => this.recorder?.seeking || this.moveTo(clock.stepCount)));
    runtime.inputGate.onRecordingChange = (change) => {
      if (change.type === 'seek') this.reach(this.lastNoticed);
      else this.discard(clock.stepCount + (change.arrivals > 0 ? BETWEEN_STEPS : 0), change.type, change.error);
    };
    signal.addEventListener('abort', () => {
      subscription.unsubscribe();
      runtime.inputGate.onRecordingChange = undefined;
      if (!this.started?.handedOut) this.started?.stop();
      this.changes.complete();
    });
  }

  /** Looked up each time, because the game may start and stop recordings of its own. */
  get recorder(): Recorder | undefined {
    const { journal } = this.world.runtime.inputGate;
    return journal instanceof Recorder ? journal : undefined;
  }

  /** For something that is happening now. */
  notice(): Notice {
    const { clock, replaying, game } = this.world;
    const time = clock.stepCount + (clock.inStep ? 0 : BETWEEN_STEPS);
    this.lastNoticed = time;
    return { time, repeated: (replaying || game.seeking) && time <= this.heardUntil };
  }

  record(): Recorder {
    if (this.recorder) return this.recorder;
    this.started = new Recorder(this.world, {});
    return this.started;
  }

  open(text: string): void {
    const tape = reading('recording', () => readTape(text, this.world.version));
    if (this.recorder?.isReplay) this.recorder.stop();
    this.record().adopt(tape);
    this.discard(-1, 'open');
    this.moveTo(tape.firstStep);
  }

  private reach(time: number): void {
    this.heardUntil = Math.max(this.heardUntil, time);
  }

  private moveTo(time: number): void {
    this.heardUntil = time;
    this.lastNoticed = -1;
  }

  private discard(after: number, by: 'takeOver' | 'restart' | 'open', error?: Error): void {
    this.moveTo(after);
    this.changes.next({ type: 'discarded', after, by, error });
  }
}
