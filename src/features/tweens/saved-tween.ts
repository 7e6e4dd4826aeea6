import * as v from 'valibot';
import { TWEENABLE } from '../../api/instance.js';
import { EASES } from '../../space/easing.js';
import { Count, Finite } from '../../state/schema.js';

const change = { from: Finite, to: Finite };

/** The schema of a tween that may change these fields. */
export function savedTweenOf(tweenable: readonly string[]) {
  return v.object({
    id: v.optional(v.string()),
    ease: v.picklist(EASES),
    steps: Count,
    stepsDone: Count,
    changes: v.array(
      v.variant('inVars', [
        v.object({ ...change, inVars: v.literal(false), key: v.picklist(tweenable) }),
        v.object({ ...change, inVars: v.literal(true), key: v.pipe(v.string(), v.notValue('__proto__')) }),
      ]),
    ),
  });
}

export const SavedTween = savedTweenOf(TWEENABLE);
