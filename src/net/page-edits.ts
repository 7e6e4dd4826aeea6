import { getOrMake } from '../base/collections.js';
import type { World } from '../game/world.js';

const FIELDS = ['x', 'y', 'zoom', 'angle', 'viewport', 'following', 'shaking'] as const;

type Fields = Pick<World['cameras']['list'][number], (typeof FIELDS)[number]>;

/**
 * What the page has done to this machine's cameras, sound and particles. No hash holds those, and no step that is
 * played again would bring them back, so each edit is made again after the step that it followed.
 */
export class PageEdits {
  private readonly byStep = new Map<number, (() => void)[]>();
  /** What a snapshot does not hold. */
  private readonly beside = new WeakMap<object, { shakes: Fields['shaking'][]; applied: number }>();
  /** How many edits the `pageEdit` hook has told of, and how many of those the world has. */
  private told = 0;
  private applied = 0;
  /** The cameras of a single player are hashed, and so are not the page's to set. */
  private readonly fields: readonly (keyof Fields)[];
  private readonly listeners: (() => void)[];
  /** The cameras as the page found them. */
  private found: Fields[] = [];
  private isPage = true;

  /** No rollback is longer than `reach` steps. */
  constructor(
    private readonly world: World,
    private readonly reach: number,
  ) {
    const { hooks, cameras, playerCount } = world;
    this.fields = playerCount === 1 ? ['shaking'] : FIELDS;
    this.listeners = [
      hooks.on('snapshot', (snapshot) => {
        const shakes = cameras.list.map(({ shaking }) => shaking);
        this.beside.set(snapshot, { shakes, applied: this.applied });
      }),
      hooks.on('swap', (isLoad, snapshot) => {
        if (isLoad) this.byStep.clear();
        const kept = snapshot && this.beside.get(snapshot);
        if (!kept) return;
        for (const [index, shaking] of kept.shakes.entries()) cameras.list[index].shaking = shaking;
        this.applied = kept.applied;
      }),
      hooks.on('pageEdit', (redo) => this.keepOnce(redo)),
    ];
  }

  keep(edit: () => void): void {
    const { stepCount } = this.world.clock;
    for (const step of this.byStep.keys()) {
      if (step >= stepCount - this.reach) break;
      this.byStep.delete(step);
    }
    getOrMake(this.byStep, stepCount, () => []).push(edit);
  }

  /** Makes the edits of the step that the world is at. */
  redo(): void {
    for (const edit of this.byStep.get(this.world.clock.stepCount) ?? []) edit();
  }

  /** Runs the page's code or the world's. Cameras have no hooks, so they are compared where the one hands over to the other. */
  run(isPage: boolean, work: () => void): void {
    const handsOver = isPage !== this.isPage;
    if (handsOver) this.handOver();
    try {
      work();
    } finally {
      if (handsOver) this.handOver();
    }
  }

  dispose(): void {
    for (const remove of this.listeners) remove();
  }

  /** For an edit that must not be made twice. The snapshot of its step may have been taken before it or after. */
  private keepOnce(redo: () => void): void {
    const count = ++this.told;
    this.applied = count;
    this.keep(() => {
      if (count <= this.applied) return;
      this.applied = count;
      redo();
    });
  }

  private handOver(): void {
    const { cameras } = this.world;
    this.isPage = !this.isPage;
    if (this.isPage) {
      this.found = cameras.list.map((camera) => pick(camera, this.fields));
      return;
    }
    for (const [index, camera] of cameras.list.entries()) {
      const changed = this.fields.filter((field) => camera[field] !== (this.found[index] ?? camera)[field]);
      if (changed.length === 0) continue;
      const values = pick(camera, changed);
      this.keep(() => Object.assign(cameras.list[index] ?? {}, values));
    }
  }
}

function pick(camera: Fields, fields: readonly (keyof Fields)[]): Fields {
  const values: Record<string, unknown> = {};
  for (const field of fields) values[field] = camera[field];
  return values as Fields;
}
