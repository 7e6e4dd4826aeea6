import type { Core } from '../../core/core.js';
import type { Rooms } from '../rooms/index.js';
import { RoomCamera } from './camera.js';

/** The current room's cameras. The objects are reused from room to room, so a handle to one stays good. */
export class Cameras {
  list: readonly RoomCamera[] = [];
  private readonly made: RoomCamera[] = [];

  constructor(
    private readonly core: Core,
    readonly rooms: Rooms,
  ) {}

  reset(): void {
    const { cameras } = this.rooms.current.plan.definition;
    this.resize(cameras?.length || 1);
    for (const [index, camera] of this.list.entries()) camera.reset(cameras?.[index] ?? {});
  }

  resize(count: number): void {
    while (this.made.length < count) this.made.push(new RoomCamera(this.core, this.rooms));
    this.list = this.made.slice(0, count);
    for (const unused of this.made.slice(count)) unused.following = null;
  }

  snap(): void {
    for (const camera of this.list) {
      camera.move(true);
      camera.remember();
    }
  }

  /** The topmost camera at a point of the screen, or else the first. */
  at(x: number, y: number): RoomCamera {
    const over = this.list.findLast(
      ({ viewport: v }) => x >= v.x && x < v.x + v.width && y >= v.y && y < v.y + v.height,
    );
    return over ?? this.list[0];
  }
}
