import * as v from 'valibot';
import type { Core } from '../../core/core.js';
import { checkMask } from '../../space/shapes.js';
import { Finite } from '../../state/schema.js';
import type { Walker } from './slide.js';
import type { Before, Walls } from './walls.js';

/** What the page changes between steps is settled in the next one. Not hashed, for released recordings have none. */
export function keepChanges(core: Core<Walker>, walls: Walls): void {
  core.keep('wallChanges', {
    schema: v.optional(
      v.array(v.tuple([v.any(), v.tuple([v.boolean(), v.any(), Finite, Finite, Finite, Finite, Finite])])),
    ),
    hashed: false,
    capture: () => [...walls.changes].filter(([me]) => me.exists),
    prepare(saved = []) {
      for (const [, before] of saved) if (before[1]) checkMask(before[1], 'a saved wall');
      return () => {
        walls.changes = new Map(saved.filter(([me]) => core.owns(me)) as [Walker, Before][]);
      };
    },
  });
}
