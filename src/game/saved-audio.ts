import * as v from 'valibot';
import { Finite } from '../save/schema.js';
import { savedPart } from './saving/part.js';

const Loop = v.object({
  id: Finite,
  name: v.string(),
  volume: v.pipe(Finite, v.minValue(0)),
  pitch: v.pipe(Finite, v.gtValue(0)),
  loop: v.boolean(),
  at: v.undefinedable(v.object({ x: Finite, y: Finite })),
});

export const savedAudio = savedPart({
  schema: v.object({ music: v.nullable(v.string()), loops: v.array(Loop), nextId: Finite, nextOutsideId: Finite }),
  hashed: false,
  capture: ({ audio: { currentMusic, loops, nextId, nextOutsideId } }) => ({
    music: currentMusic,
    loops: [...loops.values()],
    nextId,
    nextOutsideId,
  }),
  prepare({ audio, assets }, { music, loops, nextId, nextOutsideId }) {
    for (const name of [...loops.map((loop) => loop.name), ...(music === null ? [] : [music])]) assets.sounds.get(name);
    return () => {
      audio.music(music);
      audio.loops = new Map(loops.map((loop) => [loop.id, loop]));
      audio.nextId = nextId;
      audio.nextOutsideId = Math.min(audio.nextOutsideId, nextOutsideId);
    };
  },
});
