import * as v from 'valibot';
import { Definition } from '../../actors/definition.js';
import type { CameraDefinition } from '../../api/camera.js';
import { cloneData } from '../../base/data.js';
import type { Core } from '../../core/core.js';
import { AnyNumber, Fields } from '../../state/schema.js';
import { SavedTween, type Tween } from '../tweens/index.js';
import { RoomCamera } from './camera.js';
import { checkFollowing } from './camera-settings.js';
import type { Cameras } from './cameras.js';

/** Only the outline. The values go through a camera's setters, which check them. */
const SavedCamera = v.object({
  ...v.entriesFromList(['x', 'y', 'zoom', 'angle'], AnyNumber),
  viewport: Fields,
  following: v.nullable(Fields),
  tweens: v.optional(v.array(SavedTween)),
  player: v.optional(AnyNumber),
  splits: v.optional(v.boolean()),
});

export function keepCameras(core: Core, cameras: Cameras): void {
  const isLost = (target: unknown): boolean =>
    target instanceof Definition ? !core.runtime.kinds.objects.includes(target.name) : !core.owns(target);
  core.keep('cameras', {
    schema: v.pipe(v.array(SavedCamera), v.minLength(1)),
    // Each of several players may look elsewhere.
    ...(core.playerCount > 1 && { hashed: false }),
    capture: () =>
      cameras.list.map(({ x, y, zoom, angle, viewport, following, tweens, player, splits }) => ({
        ...{ x, y, zoom, angle },
        viewport: { ...viewport },
        following: following && { ...following },
        ...(tweens && { tweens: cloneData(tweens) }),
        ...(player !== undefined && { player, splits }),
      })),
    prepare(saved) {
      const checked = saved.map(({ following, x, y, zoom, angle, viewport, player }) => {
        const pose = { x, y, zoom, angle, viewport, player } as unknown as CameraDefinition;
        const { target, ...options } = following ?? {};
        new RoomCamera(core, cameras.rooms).reset(pose);
        return { pose, following: checkFollowing(core, isLost(target) ? null : target, options) };
      });
      return () => {
        cameras.resize(saved.length);
        for (const [index, camera] of cameras.list.entries()) {
          camera.reset(checked[index].pose);
          camera.following = checked[index].following;
          camera.tweens = cloneData(saved[index].tweens as Tween[] | undefined) ?? null;
          camera.splits = saved[index].splits ?? false;
        }
        cameras.split();
      };
    },
  });
}
