import * as v from 'valibot';
import type { CompiledObject } from '../../actors/compiled-object.js';
import { outlineOf } from '../../actors/xstate/outline.js';
import { MachineOutline } from '../../actors/xstate/outline-schema.js';
import { getOrMake } from '../../base/collections.js';
import { capturePlacings } from '../../features/rooms/index.js';
import { keysOf } from '../../state/defaults.js';
import { Count, Fields } from '../../state/schema.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { captureMasks, WrittenMasks } from './patched-masks.js';

const WrittenObject = v.object({
  name: v.string(),
  vars: Fields,
  outline: v.optional(MachineOutline),
  description: v.optional(v.unknown()),
  masks: v.optional(WrittenMasks),
});
export type WrittenObject = v.InferOutput<typeof WrittenObject>;

/** What the game looked like when a save was made, so that a load can tell what a patch has changed. */
export const Written = v.object({
  stepsPerSecond: Count,
  /** This and each object's `vars` are the `Keys` of the defaults. */
  globals: Fields,
  objects: v.array(WrittenObject),
  /** Format 1 has none. */
  placings: v.array(v.object({ room: v.string(), list: v.string() })),
  /** What `editSave` has done to objects. Null is for one that it has dropped. */
  renamed: v.optional(v.map(v.string(), v.nullable(v.string()))),
});
export type Written = v.InferOutput<typeof Written>;

export function captureWritten(world: Features<GameInstance>): Written {
  const byKind = new Map<CompiledObject, GameInstance[]>();
  for (const me of world.runtime.population.byId.values()) getOrMake(byKind, me.kind, () => []).push(me);
  const objects = [...byKind].map(([kind, instances]) => {
    const [me] = instances;
    const description = kind.definition.describeSaved?.(instances);
    return {
      name: kind.name,
      vars: keysOf(kind.vars),
      ...(kind.hasMachine && { outline: outlineOf(me, me.ensureChart().root) }),
      ...(world.walls.watches(kind) && { masks: captureMasks(instances) }),
      ...(description !== undefined && { description }),
    };
  });
  const { stepsPerSecond } = world.clock;
  return {
    stepsPerSecond,
    globals: keysOf(world.options.globals ?? {}),
    objects,
    placings: capturePlacings(world.rooms, world.runtime.population.byId.values()),
  };
}
