import { resumeScopes, SavedScopes, warnOfInterrupted } from '../../actors/saved-scopes.js';
import type { SavedWorld } from '../../api/saving.js';
import { messageOf, TickstageError } from '../../base/errors.js';
import { SavedTime, TimeLoader } from '../../clock/saved-time.js';
import { type Decoded, decode } from '../../save/decode.js';
import type { Keys } from '../../save/defaults.js';
import { addNewDefaults } from '../../save/defaults.js';
import { reading, unseal } from '../../save/envelope.js';
import { link } from '../../save/link.js';
import { checked } from '../../save/schema.js';
import { RoomsLoader } from '../rooms/saved-rooms.js';
import type { World } from '../world.js';
import { Fitting } from './fitting.js';
import { upgradeFormat1 } from './format-1.js';
import { InstancesLoader } from './instances-loader.js';
import { PARTS } from './parts.js';
import { PlacingsLoader } from './placings-loader.js';
import { resolveIn } from './references.js';

/**
 * `play` fits the save to a patched game, and lets faulted instances run again. `exact` brings back the very world
 * that was saved, for a keyframe. `reload` is `play` with the timers of handlers left running.
 */
export type LoadMode = 'play' | 'exact' | 'reload';

/** All that can fail happens before the running world is touched. */
export function loadWorld(world: World, text: string, mode: LoadMode = 'play'): void {
  world.stepper.forbidInStep('load');
  world.checkUsable();
  const apply = prepareText(world, text, mode);
  world.runtime.door.inside(apply);
  world.picture.stale = true;
  world.loaded.next();
  world.stepper.notify();
}

export function prepareText(world: World, text: string, mode: LoadMode): () => void {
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
    return prepareLoad(world, decoded, mode, gameVersion < version && options.migrate ? migrate : undefined);
  });
}

/** Checks and builds everything, and returns the code that puts it in place. */
export function prepareLoad(
  world: World,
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
  instances.prepare();
  addNewDefaults(data.globals, world.options.globals ?? {}, data.written.globals as Keys, world.globals);
  const code = checked(SavedScopes, data.code, 'code');
  const changes = [
    time.prepare(checked(SavedTime, data.time, 'time')),
    ...Object.entries(PARTS).map(([key, part]) => part.prepare(world, checked(part.schema, data[key], key))),
  ];
  return () => {
    runtime.promises.forgetFed();
    if (mode !== 'reload') world.clock.code.cancelWorld();
    instances.stopRunning();
    rooms.apply();
    instances.swap();
    for (const change of changes) change();
    placings.follow();
    resumeScopes(runtime, code, () => instances.resume());
    instances.catchUp();
    if (!data.rooms.ended) world.rooms.placeNewcomers(true);
    if (mode === 'play') warnOfInterrupted(runtime, code);
  };
}
