import * as v from 'valibot';
import type { Untyped } from '../api/game-types.js';
import type { SavedPlugin } from '../api/plugin.js';
import { cloneData, firstDifference, isPlainObject, replaceFields } from '../base/data.js';
import { messageOf, TickstageError } from '../base/errors.js';
import type { Keys } from '../state/defaults.js';
import { addNewDefaults, keysOf } from '../state/defaults.js';
import { Count, Fields } from '../state/schema.js';
import type { PluginSpec } from './plugin.js';
import { STATE_KINDS } from './plugin.js';

/** By the name of a plugin. */
export type PluginStates = Record<string, Record<string, unknown>>;
export const PluginStates = v.optional(v.record(v.string(), Fields));

const HELD_KINDS = ['instanceState', 'roomState'] as const;
type HeldKind = (typeof HELD_KINDS)[number];

/** An instance or a room. */
export interface StateHolder {
  pluginStates: PluginStates | null;
  equalCopy?: object | null;
}

/** A plugin in one game. */
export interface PluginData {
  readonly spec: PluginSpec;
  readonly state: Record<string, unknown>;
  readonly local: Record<string, unknown>;
}

export const SavedPlugins = v.optional(
  v.record(
    v.string(),
    v.object({
      version: Count,
      state: Fields,
      local: Fields,
      keys: Fields,
      defaults: v.optional(v.record(v.string(), Fields)),
    }),
  ),
);
export type SavedPlugins = v.InferOutput<typeof SavedPlugins>;

export function defaultsOf({ definition }: PluginSpec, kind: (typeof STATE_KINDS)[number]): Record<string, unknown> {
  return definition[kind] ?? {};
}

/** Copies the declared state of plugins into a save and back. */
export class PluginSaver {
  constructor(private readonly plugins: ReadonlyMap<string, PluginData>) {}

  /** A hash leaves out what holds its default, so that adding a plugin changes none. Undefined if there is nothing. */
  capture(whole: boolean): SavedPlugins | PluginStates {
    const entries = [...this.plugins].flatMap(([name, { spec, state, local }]): [string, Untyped][] => {
      if (!whole) return firstDifference(state, defaultsOf(spec, 'state')) ? [[name, state]] : [];
      const keys = Object.fromEntries(STATE_KINDS.map((kind) => [kind, keysOf(defaultsOf(spec, kind))]));
      const defaults = Object.fromEntries(HELD_KINDS.map((kind) => [kind, defaultsOf(spec, kind)]));
      return spec.hasState ? [[name, { version: spec.version, state, local, keys, defaults }]] : [];
    });
    return byName(entries);
  }

  /** A holder's state is made on first use, which may be in a draw event, so no hash may tell whether it has been. */
  captureHeld({ pluginStates }: StateHolder, kind: HeldKind, whole: boolean): PluginStates | undefined {
    if (!pluginStates) return undefined;
    return byName(
      Object.entries(pluginStates).filter(([name, state]) => {
        const spec = this.plugins.get(name)?.spec;
        return spec && (whole || firstDifference(state, defaultsOf(spec, kind)));
      }),
    );
  }

  /**
   * A holder that never used its state had the defaults of that time. If they or their meaning have changed since, it
   * gets a state of its own. That stays empty until the result is called, when the save's references are handles again.
   */
  keepOldDefaults(saved: SavedPlugins = {}, holders: Record<HeldKind, { plugins?: PluginStates }[]>): () => void {
    const fills: (() => void)[] = [];
    for (const [name, { spec }] of this.plugins) {
      for (const kind of HELD_KINDS) {
        const old = saved[name]?.defaults?.[kind] ?? {};
        const isStale = saved[name]?.version !== spec.version || firstDifference(old, defaultsOf(spec, kind));
        for (const holder of isStale && Object.keys(old).length > 0 ? holders[kind] : []) {
          if (holder.plugins?.[name]) continue;
          const fields = {};
          holder.plugins = { ...holder.plugins, [name]: fields };
          fills.push(() => Object.assign(fields, cloneData(old)));
        }
      }
    }
    return () => {
      for (const fill of fills) fill();
    };
  }

  /** Migrates and completes what a save holds, in place. Returns the code that applies what is not an instance's or room's. */
  prepare(
    saved: SavedPlugins = {},
    instances: readonly PluginStates[],
    rooms: readonly PluginStates[],
    globals: object,
  ): () => void {
    const absent = Object.keys(saved).find((name) => !this.plugins.has(name));
    if (absent) {
      throw new TickstageError(`it was made with the plugin "${absent}", which this game does not have`, {
        code: 'plugin-absent',
        advice: `. Add it to createGame's plugins, or raise the game's "version" and drop it in "migrate", with editSave.`,
      });
    }
    const changes = [...this.plugins].map(([name, plugin]) => {
      const { spec } = plugin;
      const { version = spec.version, state = {}, local = {}, keys = {} } = saved[name] ?? {};
      const [instanceStates, roomStates] = [instances, rooms].map((holders) =>
        holders.map((each) => each[name]).filter((each) => each !== undefined),
      );
      const own: SavedPlugin = { state, local, instanceStates, roomStates };
      migratePlugin(spec, own, version);
      const byKind = { state: [own.state], local: [own.local], instanceState: instanceStates, roomState: roomStates };
      for (const kind of STATE_KINDS) {
        for (const fields of byKind[kind])
          addNewDefaults(fields, defaultsOf(spec, kind), ((keys as Keys)[kind] || {}) as Keys, globals);
      }
      return () => {
        replaceFields(plugin.state, own.state);
        replaceFields(plugin.local, own.local);
      };
    });
    return () => {
      for (const change of changes) change();
    };
  }
}

/** Sorted, so that neither the order of plugins nor that of first use shows in a hash. */
function byName<T>(entries: [string, T][]): Record<string, T> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
}

function migratePlugin({ name, version, definition }: PluginSpec, saved: SavedPlugin, from: number): void {
  if (from > version)
    throw new TickstageError(
      `it is from a newer version of the plugin "${name}" (${from}); this is version ${version}.`,
    );
  try {
    const result: unknown = from < version && definition.migrate?.(saved, from);
    if (result !== saved && isPlainObject(result) && 'state' in result)
      throw new TickstageError('it returns a new save. Change the one that it is given.');
    if (!isPlainObject(saved.state) || !isPlainObject(saved.local))
      throw new TickstageError('"state" and "local" must stay plain objects.');
  } catch (cause) {
    throw new TickstageError(`"migrate" of the plugin "${name}" failed on version ${from}: ${messageOf(cause)}`, {
      cause,
    });
  }
}
