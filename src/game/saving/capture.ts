import { captureScopes, checkCodeTimers } from '../../actors/saved-scopes.js';
import type { SavedWorld } from '../../api/saving.js';
import { formatPath } from '../../base/data.js';
import { TickstageError } from '../../base/errors.js';
import { captureTime } from '../../clock/saved-time.js';
import { encode, type Path, Unsavable } from '../../save/encode.js';
import { seal } from '../../save/envelope.js';
import { DataHash } from '../../save/hash.js';
import type { Refer } from '../../save/values.js';
import type { Purpose } from '../instance/saved-instance.js';
import { InstanceCapturer } from '../instance/saved-instance.js';
import { captureRooms } from '../rooms/saved-rooms.js';
import type { World } from '../world.js';
import { PARTS } from './parts.js';
import { referTo } from './references.js';
import { captureWritten } from './written.js';

/** The world as plain data. It holds the game's own objects and not copies, so use it before anything runs. */
export interface Capture {
  readonly data: SavedWorld;
  readonly refer: Refer;
}

export function captureWorld(world: World, purpose: Purpose): Capture {
  const { population } = world.runtime;
  if (purpose === 'save') checkCodeTimers(world.runtime);
  const capturer = new InstanceCapturer(world, purpose);
  const data: SavedWorld = {
    instances: [...population.byId.values()].map((me) => capturer.capture(me)),
    globals: {},
    nextId: population.nextId,
    rooms: captureRooms(world.rooms),
    time: captureTime(world.time),
  };
  for (const [key, part] of Object.entries(PARTS)) {
    if (purpose !== 'hash' || part.hashed !== false) data[key] = part.capture(world);
  }
  if (purpose !== 'hash') {
    data.code = captureScopes(world.runtime);
    data.written = captureWritten(world);
  }
  return { data, refer: referTo(world, capturer) };
}

/** A place in a capture, in a user's words. */
export function describePlace({ instances }: SavedWorld, path: Path): string {
  const me = path[0] === 'instances' ? instances[path[1] as number] : undefined;
  if (!me) return formatPath(path) || 'a deeply nested value';
  return `${path.length > 2 ? `${formatPath(path.slice(2))} of ` : ''}"${me.object}" ${me.id}`;
}

export function unsavableError(place: string, { message }: Unsavable): TickstageError {
  return new TickstageError(
    `Cannot save ${place}: it is ${message}. A save holds plain data, Maps, Sets, ` +
      'Dates, typed arrays, instances, objects and time sources. Keep code in handlers, and store a name for it.',
    { code: 'unsavable' },
  );
}

export function writeCapture(world: World, { data, refer }: Capture): string {
  try {
    return seal('save', { gameVersion: world.version, ...encode(data, refer) });
  } catch (error) {
    throw error instanceof Unsavable ? unsavableError(describePlace(data, error.path), error) : error;
  }
}

export function saveWorld(world: World): string {
  world.stepper.forbidInStep('save');
  world.ensureStarted();
  return writeCapture(world, captureWorld(world, 'save'));
}

export function hashWorld(world: World): DataHash {
  world.ensureStarted();
  const { data, refer } = captureWorld(world, 'hash');
  return new DataHash(data, refer);
}
