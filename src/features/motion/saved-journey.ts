import * as v from 'valibot';
import { PATH_ENDS } from '../../space/path.js';
import { AnyNumber, Finite } from '../../state/schema.js';

export const SavedJourney = v.union([
  v.strictObject({ x: Finite, y: Finite, speed: Finite }),
  v.strictObject({
    name: v.string(),
    end: v.picklist(PATH_ENDS),
    speed: Finite,
    distance: AnyNumber,
    offsetX: AnyNumber,
    offsetY: AnyNumber,
  }),
]);
