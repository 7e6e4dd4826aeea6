// A save leaves out a mask that is its object's or its sprite's, so a patch can change it under a body that stands at a wall.
import * as v from 'valibot';
import { cloneData } from '../../base/data.js';
import { checkMask, type Mask } from '../../space/shapes.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import type { InstanceRecord } from '../instance/saved-fields.js';
import { isSameMask } from '../instance/saved-instance.js';

/** The mask that an object's instances have with each sprite. */
export const WrittenMasks = v.array(v.tuple([v.nullable(v.string()), v.any()]));
type WrittenMasks = v.InferOutput<typeof WrittenMasks>;

export function captureMasks(instances: readonly GameInstance[]): WrittenMasks {
  const usual = instances.filter((me) => me.currentMask && isSameMask(me.mask, me.kind.defaults.mask));
  // A copy, so that the text does not depend on who else holds the mask.
  return [...new Map(usual.map((me) => [me.sprite, me.currentMask]))].map(([sprite, mask]) => [
    sprite,
    cloneData(mask),
  ]);
}

/** Returns the code that has the walls settle each such change in the next step, as if the page had made it. */
export function prepareMasks(
  world: Features<GameInstance>,
  records: readonly InstanceRecord[],
  masksOf: (saved: InstanceRecord) => WrittenMasks | undefined,
): () => void {
  const usual = records.filter((saved) => saved.mask === undefined);
  for (const masks of new Set(usual.map(masksOf)))
    for (const [, mask] of masks ?? []) checkMask(mask, 'a saved object');
  return () => {
    const patched = new Map<GameInstance, Mask>();
    for (const saved of usual) {
      const me = world.runtime.population.byId.get(saved.id);
      const mask = masksOf(saved)?.find(([sprite]) => sprite === me?.sprite)?.[1];
      if (me && mask && !isSameMask(mask, me.currentMask)) patched.set(me, mask);
    }
    world.walls.notePatched(patched);
  };
}
