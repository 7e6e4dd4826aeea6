import { maths, type Recording } from '../index.js';
import type { GameInspection, ViewInspection } from '../inspection/index.js';

/** Pauses, slows and rewinds a game. It works on the frame loop and the recording, so the game cannot tell. */
export class Transport {
  held = false;
  speed = 1;
  /** Whether the game's recorded future, if it has one, comes from a seek or a file of the inspector's. */
  private reviewing = false;

  constructor(
    private readonly inspection: GameInspection,
    private readonly host: ViewInspection,
  ) {
    // Moving the mouse across the game is input, which would change a paused game and discard its recorded future.
    host.ignoreHover(() => {
      this.reviewing &&= inspection.game.replaying;
      return this.held || this.reviewing;
    });
  }

  get recording(): Recording | undefined {
    return this.inspection.recording;
  }

  pace(held: boolean, speed = this.speed): void {
    this.held = held && this.host.runs;
    this.speed = speed;
    this.host.setSpeed(held ? 0 : speed);
  }

  step(): void {
    this.pace(true);
    this.host.step();
    this.host.show();
  }

  seek(step: number): void {
    const { recording } = this;
    if (!recording) return;
    this.pace(true);
    this.reviewing = true;
    recording.seek(maths.clamp(step, recording.firstStep, recording.lastStep));
    this.host.show();
  }

  play(text: string): void {
    this.inspection.open(text);
    this.reviewing = true;
    this.pace(false);
    this.host.show();
  }
}
