import * as v from 'valibot';
import type { CameraDefinition } from '../../api/camera.js';
import { AnyNumber, Fields } from '../../save/schema.js';
import { savedPart } from '../saving/part.js';
import { RoomCamera } from './camera.js';
import { checkFollowing } from './camera-settings.js';

/** Only the outline. The values go through a camera's setters, which check them. */
const SavedCamera = v.object({
  ...v.entriesFromList(['x', 'y', 'zoom', 'angle'], AnyNumber),
  viewport: Fields,
  following: v.nullable(Fields),
});

export const savedCameras = savedPart({
  schema: v.pipe(v.array(SavedCamera), v.minLength(1)),
  capture: ({ cameras }) =>
    cameras.list.map(({ x, y, zoom, angle, viewport, following }) => ({
      ...{ x, y, zoom, angle },
      viewport: { ...viewport },
      following: following && { ...following },
    })),
  prepare(world, saved) {
    const checked = saved.map(({ following, x, y, zoom, angle, viewport }) => {
      const pose = { x, y, zoom, angle, viewport } as unknown as CameraDefinition;
      // A target that `migrate` has removed is undefined.
      const { target = null, ...options } = following ?? {};
      new RoomCamera(world).reset(pose);
      return { pose, following: checkFollowing(world, target, options) };
    });
    return () => {
      world.cameras.resize(saved.length);
      for (const [index, camera] of world.cameras.list.entries()) {
        camera.reset(checked[index].pose);
        camera.following = checked[index].following;
      }
    };
  },
});
