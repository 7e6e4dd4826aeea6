import * as v from 'valibot';
import type { SavedWorld } from '../../api/saving.js';
import { messageOf, TickstageError } from '../../base/errors.js';
import { SavedTime, TimeLoader } from '../../clock/saved-time.js';
import { type Decoded, decode } from '../../save/decode.js';
import { reading, unseal } from '../../save/envelope.js';
import { containersIn, link } from '../../save/link.js';
import { Count, checked, Fields } from '../../save/schema.js';
import { RoomsLoader, SavedRooms } from '../rooms/saved-rooms.js';
import type { World } from '../world.js';
import { InstancesLoader, SavedObjects } from './instances-loader.js';
import { PARTS } from './parts.js';
import { resolveIn } from './references.js';
import { addNewDefaults } from './saved-basics.js';

const Outline = v.object({
  instances: v.custom<unknown[]>(Array.isArray, 'Expected a list'),
  globals: Fields,
  nextId: v.pipe(Count, v.minValue(1)),
  rooms: SavedRooms,
  time: v.object({ sources: v.array(v.object({ id: Count, name: v.optional(v.string()) })) }),
  written: v.object({ stepsPerSecond: Count, globals: v.array(v.string()), objects: SavedObjects }),
});

/** All that can fail happens before the running world is touched. */
export function loadWorld(world: World, text: string): void {
  world.stepper.forbidInStep('load');
  world.checkUsable();
  const apply = reading('save', () => prepareLoad(world, migrated(world, text)));
  world.runtime.door.inside(apply);
  world.picture.stale = true;
  world.loaded.next();
  world.stepper.notify();
}

function migrated({ version, options }: World, text: string): Decoded {
  const contents = unseal('save', text);
  const { gameVersion } = contents;
  if (gameVersion > version) {
    throw new TickstageError(`it is from a newer version of the game (${gameVersion}); this is version ${version}.`);
  }
  const decoded = decode(contents);
  if (gameVersion === version || !options.migrate) return decoded;
  const old = checked(Outline, decoded.data, '');
  try {
    const data = options.migrate(old as SavedWorld, gameVersion) ?? old;
    return { data, holders: containersIn(data) };
  } catch (cause) {
    throw new TickstageError(`"migrate" failed on version ${gameVersion}: ${messageOf(cause)}`, { cause });
  }
}

/** Checks and builds everything, and returns the code that puts it in place. */
export function prepareLoad(world: World, { data: unchecked, holders }: Decoded): () => void {
  const data = checked(Outline, unchecked, '');
  const { stepsPerSecond } = data.written;
  if (stepsPerSecond !== world.clock.stepsPerSecond) {
    throw new TickstageError(
      `its timers count ${stepsPerSecond} steps a second, and this game's ${world.clock.stepsPerSecond}.`,
    );
  }
  const rooms = new RoomsLoader(world.rooms, data.rooms);
  const time = new TimeLoader(world.time, data.time.sources);
  const instances = new InstancesLoader(world, rooms, data.instances, data.nextId);
  link(
    holders,
    resolveIn(world, {
      find: (id) => instances.find(id),
      gone: (record) => instances.gone(record),
      actor: (me, path) => instances.actor(me, path),
      source: (id) => time.source(id),
    }),
  );
  instances.prepare(data.written.objects);
  addNewDefaults(data.globals, world.options.globals ?? {}, data.written.globals);
  const changes = [
    time.prepare(checked(SavedTime, data.time, 'time')),
    ...Object.entries(PARTS).map(([key, part]) =>
      part.prepare(world, checked(part.schema, (data as SavedWorld)[key], key)),
    ),
  ];
  return () => {
    world.runtime.promises.forgetFed();
    instances.stopRunning();
    rooms.apply();
    instances.swap();
    for (const change of changes) change();
    instances.resume();
  };
}
