import { resumeScopes, SavedScopes, warnOfInterrupted } from '../../actors/saved-scopes.js';
import type { SavedWorld } from '../../api/saving.js';
import { messageOf, TickstageError } from '../../base/errors.js';
import { SavedTime, TimeLoader } from '../../clock/saved-time.js';
import type { PluginStates } from '../../core/plugin-state.js';
import { SavedPlugins } from '../../core/plugin-state.js';
import type { LoadMode } from '../../core/saves.js';
import { RoomsLoader } from '../../features/rooms/index.js';
import { type Decoded, decode } from '../../state/decode.js';
import type { Keys } from '../../state/defaults.js';
import { addNewDefaults } from '../../state/defaults.js';
import { reading, unseal } from '../../state/envelope.js';
import { link } from '../../state/link.js';
import { checked } from '../../state/schema.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { Fitting } from './fitting.js';
import { upgradeFormat1 } from './format-1.js';
import { InstancesLoader } from './instances-loader.js';
import { prepareMasks } from './patched-masks.js';
import { PlacingsLoader } from './placings-loader.js';
import { resolveIn } from './references.js';

/** All that can fail happens before the running world is touched. */
export function loadWorld(world: Features<GameInstance>, text: string, mode: LoadMode): void {
  world.stepper.forbidInStep('load');
  world.checkUsable();
  const apply = prepareText(world, text, mode);
  world.runtime.inputGate.inside(apply);
  world.drawListStale = true;
  world.loaded.next();
  world.stepper.notify();
}

export function prepareText(world: Features<GameInstance>, text: string, mode: LoadMode): () => void {
  return reading('save', () => {
    const { version, options } = world;
    const contents = unseal('save', text);
    const { gameVersion, formatVersion } = contents;
    if (gameVersion > version) {
      throw new TickstageError(`it is from a newer version of the game (${gameVersion}); this is version ${version}.`);
    }
    const decoded = decode(contents);
    if (formatVersion === 1) upgradeFormat1(decoded.data, gameVersion < version);
    const migrate = (save: SavedWorld): unknown => {
      try {
        return options.migrate?.(save, gameVersion);
      } catch (cause) {
        throw new TickstageError(`"migrate" failed on version ${gameVersion}: ${messageOf(cause)}`, { cause });
      }
    };
    const apply = prepareLoad(world, decoded, mode, gameVersion < version && options.migrate ? migrate : undefined);
    return () => {
      apply();
      // No recording plays across versions, so nothing needs the older rule any more.
      if (gameVersion < version) world.walls.tweensIgnoreWalls = false;
    };
  });
}

/** Checks and builds everything, and returns the code that puts it in place. */
export function prepareLoad(
  world: Features<GameInstance>,
  decoded: Decoded,
  mode: LoadMode,
  migrate?: (save: SavedWorld) => unknown,
): () => void {
  const { runtime } = world;
  const fitting = new Fitting(world, decoded, mode !== 'exact');
  if (migrate) fitting.migrate(migrate);
  const { data } = fitting;
  const { stepsPerSecond } = data.written;
  if (stepsPerSecond !== world.clock.stepsPerSecond) {
    throw new TickstageError(
      `its timers count ${stepsPerSecond} steps a second, and this game's ${world.clock.stepsPerSecond}.`,
    );
  }
  const fillOldDefaults = world.plugins.saver.keepOldDefaults(data.plugins as SavedPlugins, {
    instanceState: data.instances,
    roomState: [data.rooms.current, ...data.rooms.waiting],
  });
  const rooms = new RoomsLoader(world.rooms, data.rooms);
  const placings = new PlacingsLoader(world, fitting, rooms);
  fitting.dropLost();
  const time = new TimeLoader(world.time, data.time.sources);
  const instances = new InstancesLoader(world, rooms, fitting);
  link(
    fitting.holders,
    resolveIn(world, {
      find: (id) => instances.find(id),
      object: (name) => fitting.object(name),
      actor: (me, path) => instances.actor(me, path),
      source: (saved) => time.source(saved),
    }),
  );
  fillOldDefaults();
  instances.prepare();
  addNewDefaults(data.globals, world.options.globals ?? {}, data.written.globals as Keys, world.globals);
  const code = checked(SavedScopes, data.code, 'code');
  const statesOf = (records: { plugins?: PluginStates }[]): PluginStates[] =>
    records.map(({ plugins }) => plugins).filter((each) => each !== undefined);
  const changes = [
    world.plugins.saver.prepare(
      checked(SavedPlugins, data.plugins, 'plugins'),
      statesOf(data.instances),
      statesOf([data.rooms.current, ...data.rooms.waiting]),
      world.globals,
    ),
    time.prepare(checked(SavedTime, data.time, 'time')),
    ...[...world.parts].map(([key, part]) => part.prepare(checked(part.schema, data[key], key))),
    prepareMasks(world, data.instances, (saved) => fitting.describe(saved)?.masks),
  ];
  return () => {
    runtime.promises.clear();
    if (mode !== 'reload') world.clock.code.cancelWorld();
    instances.stopRunning();
    rooms.apply();
    instances.swap();
    for (const change of changes) change();
    placings.follow();
    world.hooks.emit('restore');
    resumeScopes(runtime, code, () => instances.resume());
    instances.catchUp();
    if (!data.rooms.ended) world.rooms.placeNewcomers(true);
    if (mode === 'play') warnOfInterrupted(runtime, code);
  };
}
