import { TickstageError } from '../base/errors.js';
import { clamp } from '../base/maths.js';
import type { ViewParts } from '../browser/view-parts.js';
import type { World } from '../game/world.js';
import { Recorder } from '../replay/recorder.js';
import { readTape } from '../replay/tape-file.js';
import { reading } from '../save/envelope.js';
import { intercept } from './probes/intercept.js';

/** Holds, slows and rewinds a game. It works on the frame loop and the recording, so the game cannot tell. */
export class Transport {
  held = false;
  speed = 1;
  private started: Recorder | undefined;
  /** The future that the game has, if it has one, is there because of us. */
  private reviewing = false;

  constructor(
    private readonly world: World,
    private readonly host: ViewParts,
    signal: AbortSignal,
  ) {
    this.shieldFromPointer(signal);
    signal.addEventListener('abort', () => {
      host.frames.speed = 1;
      if (!this.started?.handedOut) this.started?.stop();
    });
  }

  /** Looked up each time, because the game may start and stop recordings of its own. */
  get recorder(): Recorder | undefined {
    const { keeper } = this.world.runtime.door;
    return keeper instanceof Recorder ? keeper : undefined;
  }

  record(): Recorder {
    if (this.recorder) return this.recorder;
    try {
      this.started = new Recorder(this.world, {});
      return this.started;
    } catch (cause) {
      if (!(cause instanceof TickstageError)) throw cause;
      throw new TickstageError(`This game cannot be recorded as it is. ${cause.message}`, { cause });
    }
  }

  pace(held: boolean, speed = this.speed): void {
    this.held = held && this.host.runs;
    this.speed = speed;
    this.host.frames.speed = held ? 0 : speed;
  }

  step(): void {
    this.pace(true);
    this.host.frames.step(1, true);
    if (!this.host.signal.aborted) this.host.frames.show(0);
  }

  seek(step: number): void {
    const { recorder } = this;
    if (!recorder) return;
    this.pace(true);
    this.reviewing = true;
    recorder.seek(clamp(step, recorder.firstStep, recorder.lastStep));
    this.host.frames.show(0);
  }

  play(text: string): void {
    const tape = reading('recording', () => readTape(text, this.world.version));
    if (this.recorder?.isReplay) this.recorder.stop();
    this.record().adopt(tape);
    this.reviewing = true;
    this.pace(false);
    this.host.frames.show(0);
  }

  /** A mouse on its way to the panel is input like any other: it would alter a held game, and end a recorded future. */
  private shieldFromPointer(signal: AbortSignal): void {
    const { input } = this.world;
    let missed: (() => void) | undefined;
    const shield = <Args extends unknown[]>(original: (...args: Args) => void, ...args: Args): void => {
      this.reviewing &&= this.world.replaying;
      missed = this.held || this.reviewing ? () => original(...args) : undefined;
      if (!missed) original(...args);
    };
    intercept(input, 'movePointer', shield, signal);
    intercept(input, 'leavePointer', shield, signal);
    intercept(
      input,
      'press',
      (press, code, value) => {
        // A click is meant, and must land where the pointer is.
        if (/^(Mouse|Touch)/.test(code)) missed?.();
        press(code, value);
      },
      signal,
    );
  }
}
