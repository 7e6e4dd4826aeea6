import { Definition } from '../actors/definition.js';
import type { Fields } from '../api/game-types.js';
import type { SavedWorld } from '../api/saving.js';
import { GameInstance } from '../game/instance/instance.js';
import type { RoomLayer } from '../game/rooms/layer.js';
import { LiveRoom } from '../game/rooms/live-room.js';
import type { SavedRooms } from '../game/rooms/saved-rooms.js';
import { kindNamed, type Mending, retuned, succeeds } from './mending.js';

/** Takes out of a capture whatever refers to something that is gone. Its instances are mended already. */
export function mendWorld(data: SavedWorld, mending: Mending): void {
  const { world, next } = mending;
  const stays = (target: unknown): boolean =>
    target instanceof GameInstance
      ? kindNamed(next, target.kind.name) !== undefined
      : !(target instanceof Definition) || next.runtime.kinds.objects.includes(target.name);
  const { sounds } = next.assets;
  data.globals = retuned(data.globals, world.options.globals, next.options.globals);
  data.contacts = data.contacts.filter((pair: GameInstance[]) => pair.every(stays));
  data.input.hovered = data.input.hovered.filter(stays);
  if (data.missed) {
    data.missed.covered = data.missed.covered.filter(stays);
    data.missed.contacts = data.missed.contacts.filter(([me, other]: GameInstance[]) => stays(me) && stays(other));
  }
  for (const camera of data.cameras) if (!stays(camera.following?.target)) camera.following = null;
  data.audio.loops = data.audio.loops.filter(({ name }: { name: string }) => sounds.find(name));
  if (!sounds.find(data.audio.music)) data.audio.music = null;
  mendRooms(data.rooms, mending);
}

function mendRooms(rooms: SavedRooms, { world, next }: Mending): void {
  const { plans, firstRoom } = next.rooms;
  if (!plans.find(rooms.first ?? '') || rooms.first === world.options.rooms?.[0]?.name) rooms.first = firstRoom;
  if (rooms.request?.room !== undefined && !plans.find(rooms.request.room)) rooms.request = null;
  rooms.waiting = rooms.waiting.filter(({ name }) => plans.find(name));
  for (const saved of [rooms.current, ...rooms.waiting]) {
    const trial = new LiveRoom(plans.get(saved.name));
    const before = new LiveRoom(world.rooms.plans.get(saved.name));
    saved.layers = saved.layers
      .filter(({ name }) => trial.findLayer(name))
      .map((layer) => ({
        ...layer,
        ...retuned(looksOf(layer), looksOf(before.layer(layer.name)), looksOf(trial.layer(layer.name))),
        tiles: layer.tiles.filter((tile) => succeeds(() => trial.tiles(layer.name).change(...tile))),
      }));
  }
}

function looksOf({ visible, alpha, tint }: Pick<RoomLayer, 'visible' | 'alpha' | 'tint'>): Fields {
  return { visible, alpha, tint };
}
