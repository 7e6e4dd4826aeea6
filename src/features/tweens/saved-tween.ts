import * as v from 'valibot';
import { TWEENABLE } from '../../api/instance.js';
import { EASES } from '../../space/easing.js';
import { Count, Finite } from '../../state/schema.js';

const change = { from: Finite, to: Finite };

export const SavedTween = v.object({
  id: v.optional(v.string()),
  ease: v.picklist(EASES),
  steps: Count,
  stepsDone: Count,
  changes: v.array(
    v.variant('inVars', [
      // A camera's tweens are saved in the same form.
      v.object({ ...change, inVars: v.literal(false), key: v.picklist<string[]>([...TWEENABLE, 'zoom']) }),
      v.object({
        ...change,
        inVars: v.literal(true),
        within: v.optional(v.array(v.string())),
        key: v.pipe(v.string(), v.notValue('__proto__')),
      }),
    ]),
  ),
});
