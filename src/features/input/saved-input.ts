import * as v from 'valibot';
import { oldestFirst } from '../../base/collections.js';
import type { Core } from '../../core/core.js';
import { Count, Finite } from '../../state/schema.js';
import type { InputState } from './input.js';
import { ActionState } from './input.js';
import type { InputEvents, Pointable } from './input-events.js';

const point = { x: Finite, y: Finite };
const pointer = { ...point, down: v.boolean(), over: v.boolean(), room: v.optional(v.object(point)) };
const player = v.optional(Count);
export const InputChange = v.variant('kind', [
  v.object({ kind: v.literal('action'), action: v.string(), value: Finite, player }),
  v.object({ kind: v.literal('pointer'), ...pointer, player }),
  v.object({ kind: v.literal('join'), joined: v.boolean(), player }),
]);

const SavedInput = v.object({
  actions: v.array(v.object({ name: v.string(), value: Finite, age: v.number(), released: v.boolean() })),
  pointer: v.object(pointer),
  queue: v.array(InputChange),
  hovered: v.array(v.unknown()),
  joined: v.optional(v.boolean()),
});

/** The parts of the first player have plain keys, and those of the others end in their number. */
export function keepInput(core: Core<Pointable>, input: InputState, events: InputEvents): void {
  const present = (list: unknown[]): Set<Pointable> => new Set(list.filter((me) => core.owns(me)));
  const suffix = input.player || '';
  const isAlone = core.playerCount === 1;
  // A patch may have added the player.
  const untouched: v.InferOutput<typeof SavedInput> = {
    actions: [],
    pointer: input.latchedPointer,
    queue: [],
    hovered: [],
  };
  core.keep(`input${suffix}`, {
    schema: suffix ? v.optional(SavedInput) : SavedInput,
    capture: () => ({
      actions: [...input.actions].map(([name, { value, age, released }]) => ({ name, value, age, released })),
      pointer: input.latchedPointer,
      queue: input.queue,
      hovered: [...events.hovered].sort(oldestFirst),
      ...(!isAlone && { joined: input.joined }),
    }),
    prepare:
      (saved = untouched) =>
      () => {
        for (const [name, state] of input.actions) {
          const { value, age, released } = saved.actions.find((each) => each.name === name) ?? new ActionState();
          Object.assign(state, { value, age, released });
        }
        input.latchedPointer = saved.pointer;
        input.queue = saved.queue.filter((change) => input.knows(change) && !(isAlone && change.kind === 'join'));
        input.joined = isAlone || (saved.joined ?? false);
        events.hovered = present(saved.hovered);
      },
  });
  // What instances have not heard yet. Not hashed, so that recordings of format 1, which have none, replay.
  core.keep(`missedInput${suffix}`, {
    schema: v.optional(v.object({ actions: v.array(v.string()), covered: v.array(v.unknown()) })),
    hashed: false,
    capture: () => ({
      actions: [...input.actions].flatMap(([name, { held, heldUnpaused }]) => (held === heldUnpaused ? [] : name)),
      covered: [...events.covered],
    }),
    prepare: (saved) => () => {
      for (const [name, state] of input.actions)
        state.heldUnpaused = state.held !== (saved?.actions.includes(name) ?? false);
      events.covered = present(saved?.covered ?? []);
    },
  });
  // The keys behind the actions. A journal knows only actions, so a replay has none.
  core.keep(`codes${suffix}`, {
    schema: v.optional(v.map(v.string(), Finite)),
    hashed: false,
    capture: () => input.codes,
    prepare: (codes) => () => {
      input.codes = codes ?? new Map();
    },
  });
}
