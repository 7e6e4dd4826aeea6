import type { Fields } from '../api/game-types.js';
import { cloneData } from '../base/data.js';
import type { StateHolder } from '../core/plugin-state.js';
import type { World } from '../game/world.js';
import type { PluginInspection } from './inspection.js';

export function pluginsOf({ plugins, rooms, clock }: World): PluginInspection[] {
  return [...plugins.own].map(([name, { spec, state, local, systems, page }]) => {
    const { definition } = spec;
    const heldBy = (holder: unknown, defaults: Fields | undefined): Fields | undefined =>
      defaults && ((holder as StateHolder).pluginStates?.[name] ?? cloneData(defaults));
    return {
      name,
      systems: systems.map((system) => system.name),
      state: definition.state && state,
      local: definition.local && local,
      roomState: () => heldBy(rooms.current, definition.roomState),
      stateOf: (me) => heldBy(me, definition.instanceState),
      values: () => clock.lock(`the "values" of plugin "${name}". Move it to an action`, () => page?.values?.()),
      actions: page?.actions ?? {},
    };
  });
}
