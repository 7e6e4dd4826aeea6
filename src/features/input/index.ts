export {
  ABSENT_FRAME,
  ACTION_LEVELS,
  type DetachedInput,
  type DetachOptions,
  detachInput,
  feedFrames,
  type InputFrame,
  isSameFrame,
} from './frame.js';
export type { InputState } from './input.js';
export type { Pointable } from './input-events.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { camerasFeature } from '../cameras/index.js';
import { InputState, type Players } from './input.js';
import { InputEvents, type Pointable } from './input-events.js';
import { InputChange, keepInput } from './saved-input.js';

/** Each player's actions and pointer, and their events. */
export const inputFeature = defineFeature({
  name: 'input',
  requires: [camerasFeature],
  setup({ game, system }, core: Core<Pointable>) {
    const inputs: InputState[] = [];
    const players: Players = { cameras: game.plugin(camerasFeature), inputs, detached: null, pointerConsumed: false };
    while (inputs.length < core.playerCount) inputs.push(new InputState(core, players, inputs.length));
    const events = inputs.map((input) => new InputEvents(core, input));
    system({ during: 'prepare', before: 'promises' }, () => {
      for (const input of inputs) input.latch();
    });
    system({ during: 'input' }, () => {
      const firstNewId = core.runtime.population.nextId;
      for (const each of events) each.runPhase(firstNewId);
    });
    core.hooks.on('reset', () => {
      for (const { hovered, covered } of events) {
        hovered.clear();
        covered.clear();
      }
    });
    core.hooks.on('redefine', (before) => {
      for (const input of [...inputs, players.detached]) input?.redefine(before);
    });
    for (const kind of ['action', 'pointer', 'join']) {
      core.accept(kind, {
        schema: InputChange,
        feed: ({ player = 0, ...change }) => inputs[player]?.knows(change) && inputs[player].feed(change),
      });
    }
    for (const input of inputs) keepInput(core, input, events[input.player]);
    return Object.freeze(inputs);
  },
});
