import { Definition } from '../actors/definition.js';
import { isEngineEvent } from '../actors/event-names.js';
import type { Untyped } from '../api/game-types.js';
import type { DefinePlugin, Plugin, PluginContext, PluginDefinition } from '../api/plugin.js';
import { onlyKeys, text, whole } from '../base/checks.js';
import { formatPath, isPlainObject } from '../base/data.js';
import { TickstageError } from '../base/errors.js';
import { scan } from '../state/encode.js';
import { Reference } from '../state/values.js';

const OPTIONS = [
  'name',
  'requires',
  'state',
  'local',
  'instanceState',
  'roomState',
  'events',
  'version',
  'migrate',
  'setup',
];
export const STATE_KINDS = ['state', 'local', 'instanceState', 'roomState'] as const;

/** A class, so that `createGame` can tell a plugin from its options. */
export class PluginSpec implements Plugin {
  readonly name: string;

  constructor(
    readonly definition: PluginDefinition,
    /** A feature of the engine also gets the core. */
    readonly setupFeature?: (context: PluginContext, core: Untyped) => unknown,
  ) {
    const owner = `Plugin "${text(definition?.name, 'The name of a plugin')}"`;
    this.name = definition.name;
    onlyKeys(definition, OPTIONS, owner);
    if (!/^[^.*]+$/.test(this.name) || this.name in {})
      throw new TickstageError(`${owner} needs another name, without "." or "*".`);
    whole(definition.version ?? 1, `The version of ${owner}`, 1);
    if (definition.migrate && this.version === 1)
      throw new TickstageError(`The migrate of ${owner} would never run. Raise its "version".`);
    for (const kind of [...STATE_KINDS, 'events'] as const) {
      const defaults = definition[kind] ?? {};
      if (!isPlainObject(defaults))
        throw new TickstageError(`The ${kind} of ${owner} must be a plain object, such as { count: 0 }.`);
      const { problem } = scan(defaults, (value) =>
        value instanceof Definition ? new Reference('object', null) : undefined,
      );
      if (problem) {
        throw new TickstageError(
          `${formatPath([kind, ...problem.path])} of ${owner} is ${problem.message}, which no save can hold. Keep it in setup.`,
        );
      }
    }
    for (const [event, fields] of Object.entries(definition.events ?? {})) {
      if (!isPlainObject(fields) || 'type' in fields)
        throw new TickstageError(
          `The event "${event}" of ${owner} needs an object of fields, none of them named "type".`,
        );
    }
    if (!Array.isArray(definition.requires ?? []))
      throw new TickstageError(`The requires of ${owner} must be an array of plugins.`);
  }

  get requires(): string[] {
    return (this.definition.requires ?? []).map((each) => (typeof each === 'string' ? each : each?.name));
  }

  get version(): number {
    return this.definition.version ?? 1;
  }

  get hasState(): boolean {
    return STATE_KINDS.some((kind) => this.definition[kind]);
  }
}

/** Describes a subsystem: its state, and the systems, commands, events and draws that work on it. */
export const definePlugin = ((definition: PluginDefinition) => new PluginSpec(definition)) as DefinePlugin;

/** The game's own plugins, each after those that it requires. `builtIn` names the engine's. */
export function inSetupOrder(listed: readonly Plugin[] = [], builtIn: readonly string[]): PluginSpec[] {
  if (!Array.isArray(listed))
    throw new TickstageError('The plugins of createGame must be an array of definePlugin results.');
  const byName = new Map<string, PluginSpec>();
  for (const [index, plugin] of listed.entries()) {
    if (!(plugin instanceof PluginSpec))
      throw new TickstageError(`plugins[${index}] of createGame is not the result of definePlugin.`);
    const { name } = plugin;
    if (builtIn.includes(name) || isEngineEvent(`${name}.*`))
      throw new TickstageError(`The engine itself uses the name of plugin "${name}". Rename it.`);
    if (byName.has(name))
      throw new TickstageError(`The plugin "${name}" is twice among createGame's plugins. Remove or rename one.`);
    byName.set(name, plugin);
  }
  const ordered = new Set<PluginSpec>();
  const visit = (plugin: PluginSpec, path: string[]): void => {
    const trail = [...path, plugin.name];
    if (path.includes(plugin.name))
      throw new TickstageError(`Plugins require each other in a circle: ${trail.join(' → ')}.`);
    for (const name of ordered.has(plugin) ? [] : plugin.requires) {
      const required = byName.get(name);
      if (required) visit(required, trail);
      else if (!builtIn.includes(name)) {
        throw new TickstageError(
          `Plugin "${plugin.name}" requires the plugin "${name}". Add it to createGame's plugins.`,
        );
      }
    }
    ordered.add(plugin);
  };
  for (const plugin of byName.values()) visit(plugin, []);
  return [...ordered];
}
