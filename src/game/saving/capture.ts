import { captureScopes, findUnsavableTimer } from '../../actors/saved-scopes.js';
import type { SavedWorld } from '../../api/saving.js';
import { TickstageError } from '../../base/errors.js';
import { captureTime } from '../../clock/saved-time.js';
import type { Capture, Purpose } from '../../core/saves.js';
import { describePlace, unsavableError } from '../../core/saves.js';
import { captureRooms } from '../../features/rooms/index.js';
import { encode, Unsavable } from '../../state/encode.js';
import { seal } from '../../state/envelope.js';
import type { Features } from '../features.js';
import type { GameInstance } from '../instance/instance.js';
import { InstanceCapturer } from '../instance/saved-instance.js';
import { referTo } from './references.js';
import { captureWritten } from './written.js';

/** With `instances`, it holds that list in place of their records. */
export function captureWorld(world: Features<GameInstance>, purpose: Purpose, instances?: []): Capture {
  const { population } = world.runtime;
  const { saver } = world.plugins;
  const whole = purpose !== 'hash';
  const problem = purpose === 'save' && findUnsavableTimer(world.runtime);
  if (problem) throw new TickstageError(`Cannot save ${problem}.`, { code: 'unsavable' });
  const capturer = new InstanceCapturer(world, purpose);
  const data: SavedWorld = {
    instances: instances ?? [...population.byId.values()].map((me) => capturer.capture(me)),
    globals: {},
    nextId: population.nextId,
    rooms: captureRooms(world.rooms, saver, whole),
    time: captureTime(world.time),
  };
  for (const [key, part] of world.parts) {
    if (whole || part.hashed !== false) data[key] = part.capture();
  }
  const plugins = saver.capture(whole);
  if (plugins) data.plugins = plugins;
  if (whole) {
    data.code = captureScopes(world.runtime);
    data.written = captureWritten(world);
  }
  return { data, refer: referTo(world, capturer) };
}

export function writeCapture(world: Features<GameInstance>, { data, refer }: Capture): string {
  try {
    return seal('save', { gameVersion: world.version, ...encode(data, refer) });
  } catch (error) {
    throw error instanceof Unsavable ? unsavableError(describePlace(data, error.path), error) : error;
  }
}
