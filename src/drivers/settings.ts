import * as v from 'valibot';
import type { Core } from '../core/core.js';
import { Count, Finite } from '../state/schema.js';

const POSE = ['x', 'y', 'zoom', 'angle'] as const;

/** A change from the page that is small enough to be journaled as it is, and not as a snapshot. */
export const Setting = v.variant('of', [
  v.object({ of: v.literal('global'), key: v.string(), value: v.unknown() }),
  v.object({ of: v.literal('camera'), index: Count, key: v.picklist(POSE), value: Finite }),
  v.object({ of: v.literal('music'), value: v.nullable(v.string()) }),
]);
export type Setting = v.InferOutput<typeof Setting>;

/** Whether a value can be copied without cutting its tie to anything else. */
export function isSimple(value: unknown): boolean {
  return value === null || (typeof value !== 'object' && typeof value !== 'function' && typeof value !== 'symbol');
}

/** Follows the simple globals, the poses of the cameras and the music. */
export class Settings {
  private readonly globals = new Map<string, unknown>();
  private readonly poses: number[] = [];
  private music: string | null = null;

  constructor(private readonly core: Core) {}

  /** Takes them as they are now, and adds to `changes` those that differ from the last time. */
  update(changes?: Setting[]): void {
    const { globals, cameras, audio } = this.core.game;
    for (const key in globals) {
      const value = globals[key];
      if (!isSimple(value) || Object.is(value, this.globals.get(key))) continue;
      this.globals.set(key, value);
      changes?.push({ of: 'global', key, value });
    }
    for (let index = 0; index < cameras.length; index++) {
      const { x, y, zoom, angle } = cameras[index];
      const pose = [x, y, zoom, angle];
      for (let field = 0; field < POSE.length; field++) {
        const at = index * POSE.length + field;
        if (this.poses[at] !== pose[field])
          changes?.push({ of: 'camera', index, key: POSE[field], value: pose[field] });
        this.poses[at] = pose[field];
      }
    }
    if (this.music !== audio.currentMusic) changes?.push({ of: 'music', value: audio.currentMusic });
    this.music = audio.currentMusic;
  }
}

export function applySetting({ game }: Core, setting: Setting): void {
  if (setting.of === 'music') game.audio.music(setting.value);
  else if (setting.of === 'global') game.globals[setting.key] = setting.value;
  else game.cameras[setting.index][setting.key] = setting.value;
}
