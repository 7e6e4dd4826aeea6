import type { Fields } from '../api/game-types.js';
import type { SavedWorld } from '../api/saving.js';
import type { STATE_KINDS } from '../core/plugin.js';
import { defaultsOf } from '../core/plugin-state.js';
import { retuned } from '../state/defaults.js';
import type { ReloadMigration } from './reload-migration.js';

/** Lets the state of plugins follow retuned defaults, and drops that of a plugin which is gone. */
export function migratePlugins(data: SavedWorld, { world, next, notes }: ReloadMigration): void {
  const holders = { instanceState: data.instances, roomState: [data.rooms.current, ...data.rooms.waiting] };
  for (const [name, { spec: before }] of world.plugins.own) {
    const now = next.plugins.own.get(name)?.spec;
    const saved = data.plugins?.[name];
    if (!saved) continue;
    if (!now || now.version < before.version) {
      notes.add(
        `The plugin "${name}" is ${now ? 'of an older version, so its state starts over' : 'gone, and its state with it'}.`,
      );
      for (const { plugins } of [data, ...Object.values(holders).flat()]) delete plugins?.[name];
      continue;
    }
    const tune = (fields: Fields, kind: (typeof STATE_KINDS)[number]): Fields =>
      retuned(fields, defaultsOf(before, kind), defaultsOf(now, kind));
    for (const kind of ['state', 'local'] as const) saved[kind] = tune(saved[kind], kind);
    for (const kind of ['instanceState', 'roomState'] as const) {
      if (saved.defaults) saved.defaults[kind] = tune(saved.defaults[kind], kind);
      for (const { plugins } of holders[kind]) if (plugins?.[name]) plugins[name] = tune(plugins[name], kind);
    }
  }
}
