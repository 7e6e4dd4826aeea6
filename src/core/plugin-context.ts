import type { Subscription } from 'rxjs';
import { Definition } from '../actors/definition.js';
import type { Untyped } from '../api/game-types.js';
import type { PluginContext, PluginPage } from '../api/plugin.js';
import { finite, oneOf, onlyKeys, text } from '../base/checks.js';
import { cloneData, isPlainObject } from '../base/data.js';
import { suggest, TickstageError } from '../base/errors.js';
import { DRAW_PHASES } from '../clock/phases.js';
import type { Core } from './core.js';
import type { PluginSpec } from './plugin.js';
import { PluginFault } from './plugin-fault.js';
import type { PluginData, StateHolder } from './plugin-state.js';
import { defaultsOf } from './plugin-state.js';
import type { System } from './schedule.js';
import { STAGES } from './schedule.js';
import { Transform } from './transform.js';

const HOOKS = ['create', 'cleanUp', 'roomStart', 'roomEnd', 'restore', 'dispose'] as const;

/** A plugin that is set up in one game. */
export interface Installed extends PluginData {
  spec: PluginSpec;
  api: unknown;
  page: PluginPage | undefined;
  readonly systems: System[];
  readonly commands: Map<string, (...args: Untyped[]) => unknown>;
  /** Ends all that its `setup` has started. */
  teardown: Subscription;
}

/** What one run of a plugin's `setup` gets. */
export function contextFor(
  core: Core,
  plugin: Installed,
  isSettingUp: () => boolean,
): PluginContext<Untyped, Untyped, Untyped, Untyped, Untyped> {
  const { game, clock, runtime } = core;
  const { spec, state, local, systems, commands, teardown } = plugin;
  const { name } = spec;
  const owner = `plugin "${name}"`;
  const isBuiltIn = spec.setupFeature !== undefined;

  const checkAdding = (what: string, code: unknown): void => {
    if (!isSettingUp())
      throw new TickstageError(
        `The ${owner} adds a ${what} after its setup. Add it there, and let state switch it on.`,
      );
    if (typeof code !== 'function')
      throw new TickstageError(`A ${what} of ${owner} needs a function as its second argument.`);
  };

  /** Its failure stops nothing else, and is reported once until it has worked again. */
  const guarded = <Args extends unknown[]>(what: string, code: (...args: Args) => void): ((...args: Args) => void) => {
    let isFailing = false;
    return (...args) => {
      try {
        code(...args);
        isFailing = false;
      } catch (cause) {
        if (!isFailing) runtime.faults.report(new PluginFault(name, what, clock.stepCount, cause));
        isFailing = true;
      }
    };
  };

  const heldBy = (holder: StateHolder, kind: 'instanceState' | 'roomState'): object => {
    const known = holder.pluginStates?.[name];
    if (known) return known;
    if (!plugin.spec.definition[kind])
      throw new TickstageError(`The ${owner} declares no ${kind}. Add it to definePlugin.`);
    const made = cloneData(defaultsOf(plugin.spec, kind));
    holder.pluginStates = { ...holder.pluginStates, [name]: made };
    if (holder.equalCopy) holder.equalCopy = null;
    return made;
  };

  const instance = (me: unknown, use: string): Transform => {
    if (me instanceof Transform && me.runtime === runtime) return me;
    const given =
      me instanceof Definition ? `the object "${me.name}"` : me instanceof Transform ? "another game's" : String(me);
    throw new TickstageError(`${use} of ${owner} needs an instance of its game, but got ${given}.`);
  };

  const context: ReturnType<typeof contextFor> = {
    game,
    state,
    local,
    stateOf(me) {
      const holder = instance(me, 'stateOf');
      holder.expose();
      return heldBy(holder, 'instanceState');
    },
    roomState: () => heldBy(game.room as unknown as StateHolder, 'roomState'),

    system(options, run) {
      checkAdding('system', run);
      onlyKeys(options, ['name', 'after', 'before', 'during', 'runsWhilePaused'], `A system of ${owner}`);
      if (options.during !== undefined) oneOf(options.during, STAGES, `The "during" of a system of ${owner}`);
      const own = options.name ?? name;
      const work = guarded(`its system "${own}"`, run);
      const runs = (): boolean => !game.ended && (options.runsWhilePaused || !clock.halted);
      systems.push({ ...options, name: own, plugin: name, run: isBuiltIn ? run : () => runs() && work() });
    },

    command(command, run) {
      checkAdding('command', run);
      if (commands.has(text(command, `The name of a command of ${owner}`))) {
        throw new TickstageError(`The ${owner} has two commands named "${command}". Rename one.`);
      }
      commands.set(command, run as never);
      return (...args) => runCommand(core, plugin, command, args) as never;
    },

    emit(event, fields = {}, ...to) {
      const { events = {} } = plugin.spec.definition;
      clock.forbidInDraw('emit');
      if (!Object.hasOwn(events, event)) {
        throw new TickstageError(`The ${owner} declares no event "${event}".${suggest(event, Object.keys(events))}`);
      }
      if (!isPlainObject(fields))
        throw new TickstageError(
          `The fields of "${event}" of ${owner} must be a plain object. An instance comes third.`,
        );
      const type = `${name}.${event}`;
      const sent = { ...cloneData(events[event]), ...fields, type };
      const hearers =
        to.length > 0
          ? to.flatMap((me) => (me ? instance(me, 'emit') : []))
          : runtime.population.hearing(type).active();
      for (const me of hearers)
        if (runtime.inputGate.admits({ kind: 'send', to: me, event: sent })) runtime.dispatcher.deliver(me, sent, true);
    },

    draw(options: Untyped, paint: Untyped) {
      checkAdding('draw', paint);
      onlyKeys(options, ['phase', 'depth', 'each'], `A draw of ${owner}`);
      const { phase = 'draw', depth = -Number.MAX_VALUE, each } = options;
      if (each !== undefined && each !== 'all') runtime.kinds.definition(each, `A draw of ${owner}`);
      const draw = {
        phase: oneOf(phase, DRAW_PHASES, `The phase of a draw of ${owner}`),
        depth: finite(depth, `The depth of a draw of ${owner}`),
        each,
        paint: guarded('a draw', paint),
      };
      core.draws.add(draw);
      teardown.add(() => core.draws.delete(draw));
    },

    pass(choose) {
      checkAdding('pass', choose);
      context.draw({ phase: 'drawEnd' }, (gfx) => {
        // The first view is that of `preDraw`.
        for (const pass of [choose(core.drawList.views.length - 2) ?? []].flat()) {
          if (!pass?.addTo) throw new TickstageError(`Expected a result of definePass, but got ${String(pass)}.`);
          pass.addTo(gfx);
        }
      });
    },

    on(hook, listener) {
      checkAdding('hook', listener);
      const work = guarded(
        `its "${oneOf(hook, HOOKS, `A hook of ${owner}`)}" hook`,
        listener as (...args: unknown[]) => void,
      );
      const asHandler = (...args: unknown[]): void => clock.code.as('handler', () => work(...args));
      teardown.add(hook === 'dispose' ? asHandler : core.hooks.on(hook, asHandler));
    },

    inspect(page) {
      onlyKeys(page, ['values', 'actions'], `The page of ${owner}`);
      plugin.page = page;
    },
  };
  return context;
}

/** Looks the command up by name, so that a function which the page has kept runs the code of the latest hot reload. */
export function runCommand(core: Core, { spec, commands }: Installed, name: string, args: unknown[]): unknown {
  const { clock, runtime, globals } = core;
  const { inputGate, dispatcher } = runtime;
  const run = commands.get(name);
  clock.forbidInDraw(`The command "${name}"`);
  if (!run)
    throw new TickstageError(`The plugin "${spec.name}" has no command "${name}".${suggest(name, commands.keys())}`);
  core.ensureStarted();
  // A replay gets copies, so the page must not be able to change what the world keeps.
  const own = inputGate.outside ? cloneData(args, new Map([[globals, globals]])) : args;
  if (!inputGate.admits({ kind: 'command', plugin: spec.name, name, args: own })) return undefined;
  core.drawListStale = true;
  return dispatcher.nested(`the command "${name}"`, () => run(...own));
}
