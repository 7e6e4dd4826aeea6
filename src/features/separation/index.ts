import type { CompiledObject } from '../../actors/compiled-object.js';
import { getOrMake } from '../../base/collections.js';
import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { collisionsFeature } from '../collisions/index.js';
import { motionFeature } from '../motion/index.js';
import { Crowd, type Member, radiusOf } from './crowd.js';

export type { Member as CrowdMember };

function separates(kind: CompiledObject): boolean {
  return !!kind.defaults.separation;
}

/** Keeps the instances of objects with `separation` off each other, once they have moved. */
export const separationFeature = defineFeature({
  name: 'separation',
  requires: [collisionsFeature, motionFeature],
  setup({ game, system }, core: Core<Member>) {
    const crowd = new Crowd(game.plugin(collisionsFeature).queries);
    system({ during: 'motion' }, () => {
      const { items } = core.roster(separates);
      if (items.length < 2) return;
      const groups = new Map<string | undefined, Member[]>();
      for (const me of items)
        if (me.updatesThisStep) getOrMake(groups, me.kind.defaults.separation?.group, () => []).push(me);
      for (const members of groups.values()) crowd.separate(members.sort((a, b) => radiusOf(a) - radiusOf(b)));
    });
  },
});
