import { cos, direction, length, sin, wrapDegrees } from '../base/maths.js';

/** One velocity, readable and writable both as components and as speed and direction. */
export class Velocity {
  h = 0;
  v = 0;
  private knownSpeed = 0;
  private knownDirection = 0;
  /** Speed and direction are worked out when asked for: most motion never needs them. */
  private stale = false;

  get speed(): number {
    this.refresh();
    return this.knownSpeed;
  }

  get direction(): number {
    this.refresh();
    return this.knownDirection;
  }

  setComponents(h: number, v: number): void {
    if (h === this.h && v === this.v) return;
    // Coming to rest keeps the direction.
    if (h === 0 && v === 0) this.refresh();
    this.h = h + 0;
    this.v = v + 0;
    this.stale = true;
  }

  setSpeed(speed: number): void {
    const old = this.speed;
    if (speed === old) return;
    // Scaling keeps round components round: (3, −4) at twice the speed is (6, −8) to the last bit.
    if (old === 0) this.setPolar(speed, this.knownDirection);
    else this.restore((this.h * speed) / old + 0, (this.v * speed) / old + 0, speed, this.knownDirection);
  }

  setPolar(speed: number, degrees: number): void {
    this.restore(speed * cos(degrees) + 0, 0 - speed * sin(degrees), speed, wrapDegrees(degrees));
  }

  /** Points it along a vector. A vector of no length gives no way to go, so it stops. */
  aim(dx: number, dy: number, speed: number): void {
    const distance = length(dx, dy);
    if (distance === 0) this.setSpeed(0);
    else this.restore((dx * speed) / distance + 0, (dy * speed) / distance + 0, speed, direction(dx, dy));
  }

  /** Writes its four numbers, without working any out: NaN stands for a speed that nobody has asked for yet. */
  copyTo(to: Float64Array, at: number): void {
    to[at] = this.h;
    to[at + 1] = this.v;
    to[at + 2] = this.stale ? Number.NaN : this.knownSpeed;
    to[at + 3] = this.knownDirection;
  }

  copyFrom(from: Float64Array, at: number): void {
    this.restore(from[at], from[at + 1], from[at + 2], from[at + 3]);
    this.stale = Number.isNaN(from[at + 2]);
  }

  restore(h: number, v: number, speed: number, degrees: number): void {
    this.h = h;
    this.v = v;
    this.knownSpeed = speed + 0;
    this.knownDirection = degrees;
    this.stale = false;
  }

  applyFriction(friction: number): void {
    const { speed } = this;
    if (speed !== 0) this.setSpeed(Math.sign(speed) * Math.max(0, Math.abs(speed) - friction));
  }

  applyGravity(gravity: number, degrees: number): void {
    if (degrees === 270) this.setComponents(this.h, this.v + gravity);
    else this.setComponents(this.h + gravity * cos(degrees), this.v - gravity * sin(degrees));
  }

  private refresh(): void {
    if (!this.stale) return;
    this.stale = false;
    this.knownSpeed = length(this.h, this.v);
    if (this.knownSpeed > 0) this.knownDirection = direction(this.h, this.v);
  }
}
