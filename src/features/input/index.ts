export type { InputState } from './input.js';
export type { Pointable } from './input-events.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { camerasFeature } from '../cameras/index.js';
import { InputState } from './input.js';
import { InputEvents, type Pointable } from './input-events.js';
import { InputChange, keepInput } from './saved-input.js';

/** Actions and the pointer, and their events. */
export const inputFeature = defineFeature({
  name: 'input',
  requires: [camerasFeature],
  setup({ game, system }, core: Core<Pointable>) {
    const cameras = game.plugin(camerasFeature);
    const input = new InputState(core, cameras, core.options.input ?? {});
    const events = new InputEvents(core, input, cameras);
    system({ during: 'prepare', before: 'promises' }, () => input.latch());
    system({ during: 'input' }, () => events.runPhase());
    core.hooks.on('reset', () => {
      events.hovered.clear();
      events.covered.clear();
    });
    core.hooks.on('redefine', (before) => input.redefine(before.input, core.options.input));
    for (const kind of ['action', 'pointer']) {
      core.accept(kind, {
        schema: InputChange,
        feed: (change) => (change.kind === 'pointer' || input.actions.has(change.action)) && input.feed(change),
      });
    }
    keepInput(core, input, events);
    return input;
  },
});
