import type { CompiledObject } from '../actors/compiled-object.js';
import type { World } from '../game/world.js';

/** One hot reload's work on a capture. That shares its values with the world, so they are replaced, never changed. */
export interface ReloadMigration {
  readonly world: World;
  readonly next: World;
  readonly notes: Set<string>;
}

export function kindNamed({ runtime }: World, name: string): CompiledObject | undefined {
  return runtime.kinds.all.find((kind) => kind.name === name);
}

export function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
