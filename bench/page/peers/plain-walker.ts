import { createGame, type Random } from 'tickstage';
import { CROWD, HEAD_START } from '../../walker.js';

const { width, height, fewestSteps, mostSteps } = CROWD;

/** The numbers that our side draws, so that every peer plays the very same scene. */
export function sameRandom(): Random {
  return createGame({ objects: [] }).random;
}

/** A walker as fields and a counter, which is the cheapest way to write it. The peers get it for free. */
export class PlainWalker {
  x: number;
  y: number;
  private dx = 0;
  private dy = 0;
  private walking = false;
  private stepsLeft = 0;

  constructor(private readonly random: Random) {
    this.x = random.float(width);
    this.y = random.float(height);
    this.turn();
  }

  /** Returns whether it moved. */
  step(): boolean {
    if (--this.stepsLeft === 0) this.turn();
    if (!this.walking) return false;
    this.dx = bounced(this.x, this.dx, width);
    this.dy = bounced(this.y, this.dy, height);
    this.x += this.dx;
    this.y += this.dy;
    return true;
  }

  private turn(): void {
    this.walking = !this.walking;
    if (this.walking) {
      this.dx = this.random.float(-1, 1);
      this.dy = this.random.float(-1, 1);
    }
    this.stepsLeft = this.random.int(fewestSteps, mostSteps);
  }
}

export function bounced(at: number, speed: number, limit: number): number {
  return at < 0 ? Math.abs(speed) : at > limit ? -Math.abs(speed) : speed;
}

export function plainWalkers(count: number): PlainWalker[] {
  const random = sameRandom();
  const walkers = Array.from({ length: count }, () => new PlainWalker(random));
  for (let step = 0; step < HEAD_START; step++) for (const walker of walkers) walker.step();
  return walkers;
}
