import * as v from 'valibot';
import { PATH_ENDS } from '../../space/path.js';
import { AnyNumber, Finite } from '../../state/schema.js';

export const SavedJourney = v.union([
  v.strictObject({
    x: Finite,
    y: Finite,
    speed: Finite,
    left: v.optional(AnyNumber),
    blocked: v.optional(v.boolean()),
  }),
  v.strictObject({
    name: v.string(),
    // Checked when the path is built.
    points: v.optional(v.array(v.unknown())),
    end: v.picklist(PATH_ENDS),
    speed: Finite,
    distance: AnyNumber,
    offsetX: AnyNumber,
    offsetY: AnyNumber,
  }),
]);
