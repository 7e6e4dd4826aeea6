import type { World } from '../game/world.js';

const FIELDS = ['x', 'y', 'zoom', 'angle', 'viewport', 'following'] as const;

type RoomCamera = World['cameras']['list'][number];
type Fields = Partial<Pick<RoomCamera, (typeof FIELDS)[number]>>;

/** Keeps through a rollback what it would take from the cameras: their shakes, and what the page has set between ticks. */
export class OwnCameras {
  private readonly shakes = new WeakMap<object, RoomCamera['shaking'][]>();
  private left: Fields[] = [];
  private edits: { step: number; camera: RoomCamera; fields: Fields }[] = [];
  private readonly listeners: (() => void)[];

  /** No rollback is longer than `reach` steps. */
  constructor(
    private readonly world: World,
    private readonly reach: number,
  ) {
    const { hooks, cameras } = world;
    this.listeners = [
      hooks.on('snapshot', (snapshot) =>
        this.shakes.set(
          snapshot,
          cameras.list.map(({ shaking }) => shaking),
        ),
      ),
      hooks.on('swap', (_, snapshot) => snapshot && this.putBack(snapshot)),
    ];
  }

  beforeTick(): void {
    const { cameras, clock, playerCount } = this.world;
    // The cameras of a single player are hashed, and so are not the page's to set.
    if (playerCount === 1) return;
    this.edits = this.edits.filter(({ step }) => step >= clock.stepCount - this.reach);
    for (const [index, camera] of cameras.list.entries()) {
      const before = this.left[index] ?? camera;
      const changed = FIELDS.filter((field) => camera[field] !== before[field]);
      if (changed.length === 0) continue;
      const fields = Object.fromEntries(changed.map((field) => [field, camera[field]]));
      this.edits.push({ step: clock.stepCount, camera, fields });
    }
  }

  afterTick(): void {
    this.left = this.world.cameras.list.map(({ x, y, zoom, angle, viewport, following }) => ({
      x,
      y,
      zoom,
      angle,
      viewport,
      following,
    }));
  }

  dispose(): void {
    for (const remove of this.listeners) remove();
  }

  private putBack(snapshot: object): void {
    const { cameras, clock } = this.world;
    for (const [index, shaking] of this.shakes.get(snapshot)?.entries() ?? []) cameras.list[index].shaking = shaking;
    for (const { step, camera, fields } of this.edits) if (step >= clock.stepCount) Object.assign(camera, fields);
  }
}
