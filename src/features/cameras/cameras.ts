import type { Core } from '../../core/core.js';
import type { Rooms } from '../rooms/index.js';
import { RoomCamera } from './camera.js';

/** The current room's cameras. The objects are reused from room to room, so a handle to one stays good. */
export class Cameras {
  list: readonly RoomCamera[] = [];
  /** The player whom this machine shows the game to, in a match. */
  private viewer: number | undefined;
  private readonly made: RoomCamera[] = [];

  constructor(
    private readonly core: Core,
    readonly rooms: Rooms,
  ) {}

  reset(): void {
    const { cameras } = this.rooms.current.plan.definition;
    this.resize(cameras?.length || 1);
    for (const [index, camera] of this.list.entries()) {
      camera.reset(cameras?.[index] ?? {});
      camera.splits = camera.player !== undefined && !cameras?.[index].viewport;
    }
    this.split();
    // Where it starts depends on its viewport.
    for (const [index, camera] of this.list.entries()) {
      if (!camera.splits) continue;
      camera.reset({ ...cameras?.[index], viewport: camera.viewport });
      camera.splits = true;
    }
  }

  /** Those that are drawn. A viewer who has no camera sees everybody's. */
  get shown(): readonly RoomCamera[] {
    const { list, viewer } = this;
    if (viewer === undefined || !list.some(({ player }) => player === viewer)) return list;
    return list.filter(({ player = viewer }) => player === viewer);
  }

  showFor(viewer: number | undefined): void {
    this.viewer = viewer;
    this.split();
    this.core.drawListStale = true;
  }

  /** Shares the screen out in rows: two side by side, three or four in quarters. */
  split(): void {
    const sharing = this.shown.filter(({ splits }) => splits);
    const columns = Math.ceil(Math.sqrt(sharing.length));
    const [width, height] = [this.core.width / columns, this.core.height / Math.ceil(sharing.length / columns)];
    for (const [index, camera] of sharing.entries()) {
      camera.viewport = { x: (index % columns) * width, y: Math.floor(index / columns) * height, width, height };
      camera.splits = true;
    }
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
    const over = this.shown.findLast(
      ({ viewport: v }) => x >= v.x && x < v.x + v.width && y >= v.y && y < v.y + v.height,
    );
    return over ?? this.shown[0];
  }
}
