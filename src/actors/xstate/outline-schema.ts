import * as v from 'valibot';
import { Fields } from '../../state/schema.js';

const text = v.optional(v.string());
/** `does` and `code` are digests. They tell one that was retuned or moved from another in its place. */
const AfterOutline = v.object({ delay: v.string(), does: text });
const InvokeOutline = v.object({
  id: v.string(),
  src: text,
  sort: text,
  machineId: text,
  code: text,
  onDone: v.optional(v.boolean()),
});
const StateOutline = v.object({
  state: v.string(),
  type: text,
  onDone: v.optional(v.boolean()),
  after: v.optional(v.array(AfterOutline)),
  invoke: v.optional(v.array(InvokeOutline)),
});
/** What a machine looked like when a save was made. Format 1 has only the states that wait, and only names. */
export const MachineOutline = v.object({ states: v.array(StateOutline), context: v.optional(Fields) });

export type InvokeOutline = v.InferOutput<typeof InvokeOutline>;
export type StateOutline = v.InferOutput<typeof StateOutline>;
export type MachineOutline = v.InferOutput<typeof MachineOutline>;
