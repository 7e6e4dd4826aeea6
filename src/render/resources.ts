import { getOrMake } from '../base/collections.js';

/** Long enough that an effect which comes and goes keeps its textures. */
const KEPT_FRAMES = 600;

interface Disposable {
  dispose(): void;
}

/** What lights and effects keep on the GPU. Each thing is made on first use, and freed when nothing has asked for it lately. */
export class Resources {
  private frame = 0;
  private readonly held = new Map<unknown, { readonly value: Disposable; usedAt: number }>();

  get<T extends Disposable>(key: unknown, make: () => T): T {
    const entry = getOrMake(this.held, key, () => ({ value: make(), usedAt: 0 }));
    entry.usedAt = this.frame;
    return entry.value as T;
  }

  /** Ends a frame. */
  sweep(): void {
    this.frame++;
    for (const [key, { value, usedAt }] of this.held) {
      if (this.frame - usedAt < KEPT_FRAMES) continue;
      this.held.delete(key);
      value.dispose();
    }
  }

  /** For a lost context, which has freed them all. */
  forget(): void {
    this.held.clear();
  }
}
