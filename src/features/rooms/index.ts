export { defineGrid } from './grids/define-grid.js';
export type { LayerGrid } from './grids/layer-grid.js';
export { LiveRoom, RoomLayer } from './live-room.js';
export {
  capturePlacings,
  describePlacings,
  fingerprint,
  type Placing,
  pairPlacings,
  splitPlacedAs,
} from './placings.js';
export { defineRoom, RoomPlan, START_FIELDS } from './plan.js';
export type { RoomMember, RoomRequest, Rooms } from './rooms.js';
export { captureRooms, RoomsLoader, SavedRooms } from './saved-rooms.js';
export { TileGrid } from './tile-grid.js';
export { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID, TURN_120 } from './tile-sets.js';
export { IS_TRANSITION } from './transition.js';

import type { Core } from '../../core/core.js';
import { defineFeature } from '../../core/feature.js';
import { type RoomMember, Rooms } from './rooms.js';

/** Rooms with their layers and tiles, and the change from one to the next. */
export const roomsFeature = defineFeature({
  name: 'rooms',
  setup({ system }, core: Core<RoomMember>) {
    const rooms = new Rooms(core);
    system({ during: 'prepare' }, () => {
      if (!core.clock.halted) rooms.current.ticks++;
    });
    system({ during: 'rooms' }, () => {
      rooms.advanceTransition();
      rooms.carryOutRequest();
    });
    core.hooks.on('redefine', () => {
      rooms.plans = new Rooms(core).plans;
    });
    return rooms;
  },
});

export { copyRooms, type RoomsCopy, RoomsRestorer } from './rooms-copy.js';
