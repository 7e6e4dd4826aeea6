import * as v from 'valibot';
import { oldestFirst } from '../../base/collections.js';
import { Finite } from '../../save/schema.js';
import { GameInstance } from '../instance/instance.js';
import { savedPart } from '../saving/part.js';
import { ActionState } from './input.js';

const pointer = { x: Finite, y: Finite, down: v.boolean(), over: v.boolean() };
export const InputChange = v.variant('kind', [
  v.object({ kind: v.literal('action'), action: v.string(), value: Finite }),
  v.object({ kind: v.literal('pointer'), ...pointer }),
]);

export const savedInput = savedPart({
  schema: v.object({
    actions: v.array(v.object({ name: v.string(), value: Finite, age: v.number(), released: v.boolean() })),
    pointer: v.object(pointer),
    queue: v.array(InputChange),
    hovered: v.array(v.instance(GameInstance)),
  }),
  capture: ({ input, inputEvents }) => ({
    actions: [...input.actions].map(([name, { value, age, released }]) => ({ name, value, age, released })),
    pointer: input.latchedPointer,
    queue: input.queue,
    hovered: [...inputEvents.hovered].sort(oldestFirst),
  }),
  prepare:
    ({ input, inputEvents }, saved) =>
    () => {
      for (const [name, state] of input.actions) {
        const { value, age, released } = saved.actions.find((each) => each.name === name) ?? new ActionState();
        Object.assign(state, { value, age, released });
      }
      input.latchedPointer = saved.pointer;
      input.queue = saved.queue.filter((change) => change.kind === 'pointer' || input.actions.has(change.action));
      inputEvents.hovered = new Set(saved.hovered);
    },
});

/** The keys behind the actions. A journal knows only actions, so a replay has none. */
export const savedCodes = savedPart({
  schema: v.map(v.string(), Finite),
  hashed: false,
  capture: ({ input }) => input.codes,
  prepare: (world, codes) => () => {
    world.input.codes = codes;
  },
});
