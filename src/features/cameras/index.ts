export type { Cameras } from './cameras.js';

import { defineFeature } from '../../core/feature.js';
import { roomsFeature } from '../rooms/index.js';
import { Cameras } from './cameras.js';
import { keepCameras } from './saved-cameras.js';

/** The cameras of the current room, and what they follow. */
export const camerasFeature = defineFeature({
  name: 'cameras',
  requires: [roomsFeature],
  setup({ game, system }, core) {
    const cameras = new Cameras(core, game.plugin(roomsFeature));
    system({ during: 'prepare' }, () => {
      for (const camera of cameras.list) camera.remember();
    });
    system({ during: 'cameras' }, () => {
      for (const camera of cameras.list) camera.update();
    });
    core.hooks.on('roomEnd', () => {
      for (const camera of cameras.list) camera.cancel();
    });
    core.hooks.on('roomOpen', () => cameras.reset());
    core.hooks.on('roomReady', () => cameras.snap());
    keepCameras(core, cameras);
    cameras.reset();
    return cameras;
  },
});
