import * as v from 'valibot';
import { Finite } from '../save/schema.js';
import { checkSound } from './audio.js';
import { savedPart } from './saving/part.js';

/** `checkSound` checks the rest. */
const Loop = v.object({ id: Finite, name: v.string() });

export const savedAudio = savedPart({
  schema: v.object({ music: v.nullable(v.string()), loops: v.array(Loop), nextId: Finite, nextOutsideId: Finite }),
  hashed: false,
  capture: ({ audio: { currentMusic, loops, nextId, nextOutsideId } }) => ({
    music: currentMusic,
    loops: [...loops.values()],
    nextId,
    nextOutsideId,
  }),
  prepare(world, { music, loops, nextId, nextOutsideId }) {
    const { audio, assets } = world;
    if (music !== null) assets.sounds.get(music);
    const sounds = loops.map(({ id, name, ...options }) => ({ id, ...checkSound(world, name, options) }));
    return () => {
      audio.music(music);
      audio.loops = new Map(sounds.map((loop) => [loop.id, loop]));
      audio.nextId = nextId;
      audio.nextOutsideId = Math.min(audio.nextOutsideId, nextOutsideId);
    };
  },
});
