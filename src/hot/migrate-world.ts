import type { Fields } from '../api/game-types.js';
import type { SavedWorld } from '../api/saving.js';
import type { RoomLayer, SavedRooms } from '../features/rooms/index.js';
import { LiveRoom } from '../features/rooms/index.js';
import { retuned } from '../state/defaults.js';
import { type ReloadMigration, succeeds } from './reload-migration.js';

/** Takes out of a capture whatever refers to something that is gone. Its instances are mended already. */
export function migrateWorld(data: SavedWorld, migration: ReloadMigration): void {
  const { world, next } = migration;
  data.globals = retuned(data.globals, world.options.globals, next.options.globals);
  migrateRooms(data.rooms, migration);
}

function migrateRooms(rooms: SavedRooms, { world, next }: ReloadMigration): void {
  const { plans, firstRoom } = next.rooms;
  if (!plans.find(rooms.first ?? '') || rooms.first === world.options.rooms?.[0]?.name) rooms.first = firstRoom;
  if (rooms.request?.room !== undefined && !plans.find(rooms.request.room)) rooms.request = null;
  if (rooms.transition?.room && !plans.find(rooms.transition.room)) rooms.transition.room = null;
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
