import * as v from 'valibot';
import type { PlayOptions } from '../../api/audio.js';
import type { Core } from '../../core/core.js';
import { Transform } from '../../core/transform.js';
import { Finite } from '../../state/schema.js';
import type { AudioState } from './audio.js';
import { checkSound } from './audio.js';

/** `checkSound` checks the rest. */
const Loop = v.object({ id: Finite, name: v.string(), at: v.optional(v.unknown()), follows: v.optional(v.boolean()) });

export function keepAudio(core: Core, audio: AudioState): void {
  core.keep('audio', {
    schema: v.object({
      music: v.nullable(v.string()),
      musicSince: v.optional(Finite),
      loops: v.array(Loop),
      nextId: Finite,
      nextOutsideId: Finite,
    }),
    hashed: false,
    capture: () => ({
      music: audio.currentMusic,
      ...(audio.musicSince !== undefined && { musicSince: audio.musicSince }),
      loops: [...audio.loops.values()].map((loop) => ({ ...loop, follows: loop.at instanceof Transform })),
      nextId: audio.nextId,
      nextOutsideId: audio.nextOutsideId,
    }),
    prepare({ music, musicSince, loops, nextId, nextOutsideId }) {
      // What a patch has removed falls silent.
      const { sounds } = core.assets;
      const kept = loops
        .filter(({ name, at, follows }) => sounds.find(name) && (!follows || core.owns(at)))
        .map(({ id, name, ...options }) => ({ id, ...checkSound(core, name, options as PlayOptions) }));
      return () => {
        audio.music(sounds.find(music ?? '')?.name ?? null);
        audio.musicSince = audio.currentMusic === null ? undefined : musicSince;
        audio.loops = new Map(kept.map((loop) => [loop.id, loop]));
        audio.nextId = nextId;
        audio.nextOutsideId = Math.min(audio.nextOutsideId, nextOutsideId);
      };
    },
  });
}
