import * as v from 'valibot';
import { GameInstance } from './instance/instance.js';
import { savedPart } from './saving/part.js';

/** Undefined for one that `migrate` has removed. */
const Handle = v.undefinedable(v.instance(GameInstance));

/**
 * What instances did not hear at the time, so that each start still gets one end. It is absent when there is none, and
 * is not hashed, so that recordings without it replay.
 */
export const savedMissed = savedPart({
  schema: v.optional(
    v.object({
      /** Pressed or released since the last step that was not paused. */
      actions: v.array(v.string()),
      covered: v.array(Handle),
      contacts: v.array(v.tuple([Handle, Handle, v.picklist(['start', 'end'])])),
    }),
  ),
  hashed: false,
  capture({ input, inputEvents, pairs }) {
    const missed = {
      actions: [...input.actions].flatMap(([name, { held, heldUnpaused }]) => (held === heldUnpaused ? [] : name)),
      covered: [...inputEvents.covered],
      contacts: [...pairs.missed.values()],
    };
    return Object.values(missed).some((list) => list.length > 0) ? missed : undefined;
  },
  prepare:
    ({ input, inputEvents, pairs }, saved) =>
    () => {
      const { actions = [], covered = [], contacts = [] } = saved ?? {};
      for (const [name, state] of input.actions) state.heldUnpaused = state.held !== actions.includes(name);
      inputEvents.covered = new Set(covered.flatMap((me) => me ?? []));
      pairs.missed.clear();
      for (const [me, other, what] of contacts) if (me && other) pairs.noteMissed(me, other, what);
    },
});
