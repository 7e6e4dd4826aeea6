import { type Note, synthesise } from '../synth.js';

function run(wave: Note['wave'], pitches: readonly number[], beat: number, length: number): Buffer {
  return synthesise(pitches.map((pitch, i) => ({ wave, pitch, start: i * beat, length, volume: 0.22 })));
}

export const sounds = {
  pick: run('triangle', [76, 83], 0.04, 0.08),
  refuse: run('square', [50, 47], 0.06, 0.07),
  swing: synthesise([{ wave: 'noise', pitch: 104, slideTo: 84, length: 0.14, volume: 0.16 }]),
  hit: synthesise([
    { wave: 'noise', pitch: 82, slideTo: 58, length: 0.14 },
    { wave: 'sine', pitch: 55, slideTo: 31, length: 0.18, volume: 0.5 },
  ]),
  fall: synthesise([{ wave: 'square', pitch: 64, slideTo: 36, length: 0.4, volume: 0.2 }]),
  turn: run('triangle', [67, 72, 76], 0.08, 0.22),
  won: run('triangle', [67, 72, 76, 79, 76, 79, 84], 0.12, 0.45),
  lost: run('triangle', [64, 62, 60, 57], 0.22, 0.5),
};
