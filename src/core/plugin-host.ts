import { Subscription } from 'rxjs';
import * as v from 'valibot';
import type { Plugin } from '../api/plugin.js';
import { cloneData, firstDifference, isPlainObject, replaceFields } from '../base/data.js';
import { suggest, TickstageError } from '../base/errors.js';
import { DRAW_PHASES } from '../clock/phases.js';
import type { Core } from './core.js';
import { inSetupOrder, PluginSpec } from './plugin.js';
import type { Installed } from './plugin-context.js';
import { contextFor, runCommand } from './plugin-context.js';
import { defaultsOf, PluginSaver } from './plugin-state.js';
import { resolveSchedule, STAGES } from './schedule.js';

/** The profiler tells what it has timed by these names. */
const RESERVED: readonly string[] = [...STAGES, ...DRAW_PHASES, 'wholeStep'];

const Command = v.object({ plugin: v.string(), name: v.string(), args: v.array(v.unknown()) });

/** The plugins of one game: the engine's features, and then the game's own. */
export class PluginHost {
  /** The game's own, in the order of their setup. */
  readonly own = new Map<string, Installed>();
  readonly saver = new PluginSaver(this.own);
  private readonly features = new Map<string, Installed>();

  constructor(private readonly core: Core) {
    core.hooks.on('reset', (restarts) => {
      for (const { spec, state, local } of restarts ? this.own.values() : []) {
        replaceFields(state, cloneData(defaultsOf(spec, 'state')));
        replaceFields(local, cloneData(defaultsOf(spec, 'local')));
      }
    });
    core.accept('command', {
      schema: Command,
      feed: ({ plugin, name, args }) => {
        const installed = this.find(plugin);
        try {
          runCommand(core, installed, name, args);
        } catch (error) {
          // It threw when it was recorded too, and its caller has dealt with that.
          if (!installed.commands.has(name)) throw error;
        }
      },
    });
  }

  get<Api>(plugin: Plugin<Api>): Api {
    if (!(plugin instanceof PluginSpec))
      throw new TickstageError(`game.plugin needs the result of definePlugin, but got ${String(plugin)}.`);
    const installed = this.find(plugin.name);
    return installed.api as Api;
  }

  addFeature<Api>(feature: Plugin<Api>): Api {
    const spec = feature as PluginSpec;
    this.features.set(spec.name, this.setUp(spec, undefined));
    return this.get(feature);
  }

  /** Sets up the game's own plugins. After a hot reload it does so again, and those that stay keep their state and API. */
  install(): void {
    const before = new Map(this.own);
    const specs = inSetupOrder(this.core.options.plugins, [...this.features.keys(), ...RESERVED]);
    this.dispose();
    this.own.clear();
    for (const { commands } of before.values()) commands.clear();
    for (const spec of specs) this.own.set(spec.name, this.setUp(spec, before.get(spec.name)));
    const systems = [...this.features.values(), ...this.own.values()].flatMap((plugin) => plugin.systems);
    for (const system of [...this.own.values()].flatMap((plugin) => plugin.systems)) {
      const { name, plugin } = system;
      const isTaken = systems.some(
        (other) =>
          other !== system &&
          (other.name === name || other.plugin === name) &&
          (name !== plugin || other.plugin !== plugin),
      );
      if (isTaken || RESERVED.includes(name)) {
        throw new TickstageError(
          `The plugin "${plugin}" has a system named "${name}", and so has another or the engine. Rename it.`,
        );
      }
    }
    this.core.stepper.schedule = resolveSchedule(systems, [...this.features.keys(), ...this.own.keys()]);
  }

  dispose(): void {
    for (const { teardown } of [...this.own.values()].reverse()) teardown.unsubscribe();
  }

  private find(name: string): Installed {
    const installed = this.own.get(name) ?? this.features.get(name);
    if (installed) return installed;
    const isListed = this.core.options.plugins?.some((each) => each.name === name);
    const problem = isListed
      ? 'is not set up yet. Name it in the "requires" of the plugin that uses it'
      : "is not among createGame's plugins";
    throw new TickstageError(`The plugin "${name}" ${problem}.${isListed ? '' : suggest(name, this.own.keys())}`);
  }

  private setUp(spec: PluginSpec, earlier: Installed | undefined): Installed {
    const { core } = this;
    const { clock } = core;
    const [state, local] = [cloneData(defaultsOf(spec, 'state')), cloneData(defaultsOf(spec, 'local'))];
    const fresh = { spec, page: undefined, systems: [], teardown: new Subscription() };
    const plugin: Installed = Object.assign(earlier ?? { state, local, api: undefined, commands: new Map() }, fresh);
    let isSettingUp = true;
    const context = contextFor(core, plugin, () => isSettingUp);
    const before = cloneData([plugin.state, plugin.local]);
    let api: unknown;
    try {
      clock.lock(
        `the setup of plugin "${spec.name}", which runs again on a hot reload. Move it to a system, or to the "roomStart" hook`,
        () =>
          clock.code.owning(plugin.teardown, () => {
            api = spec.setupFeature ? spec.setupFeature(context, core) : spec.definition.setup?.(context);
          }),
      );
    } catch (error) {
      plugin.teardown.unsubscribe();
      throw error;
    }
    isSettingUp = false;
    if (firstDifference(before, [plugin.state, plugin.local]))
      throw new TickstageError(
        `The setup of plugin "${spec.name}" changes its state, which a restart would lose. Make that its default.`,
      );
    if (api instanceof Promise)
      throw new TickstageError(`The setup of plugin "${spec.name}" is async. Load what it needs before createGame.`);
    if (
      isPlainObject(plugin.api) &&
      isPlainObject(api) &&
      api !== plugin.api &&
      Object.isExtensible(plugin.api) &&
      ![plugin.state, plugin.local].includes(plugin.api)
    ) {
      replaceFields(plugin.api, {});
      Object.defineProperties(plugin.api, Object.getOwnPropertyDescriptors(api));
    } else plugin.api = api;
    return plugin;
  }
}
