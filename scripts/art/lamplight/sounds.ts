import { line, song } from '../showcase/sounds.js';
import { synthesise } from '../synth.js';

const MELODY = [
  [74, 0, 77, 81, 0, 77, 74, 0],
  [74, 0, 77, 82, 0, 81, 77, 0],
  [79, 0, 82, 86, 0, 82, 79, 77],
  [76, 0, 73, 76, 81, 0, 0, 0],
  [86, 0, 0, 81, 0, 77, 81, 86],
  [84, 0, 0, 81, 0, 77, 81, 84],
  [82, 0, 81, 79, 0, 77, 79, 0],
  [81, 0, 76, 73, 69, 0, 73, 0],
].flat();
/** D minor, B flat, G minor and A, and then again with F for B flat. */
const CHORDS = [50, 46, 43, 45, 50, 53, 43, 45].map((root) => [root, root === 50 || root === 43 ? 3 : 4]);

export const sounds = {
  shot: synthesise([{ wave: 'triangle', pitch: 84, slideTo: 62, length: 0.09, volume: 0.13 }]),
  slain: synthesise([{ wave: 'noise', pitch: 76, slideTo: 45, length: 0.08, volume: 0.14 }]),
  gem: synthesise([{ wave: 'sine', pitch: 88, slideTo: 93, length: 0.07, volume: 0.13 }]),
  hurt: synthesise([{ wave: 'square', pitch: 52, slideTo: 33, length: 0.22, volume: 0.4 }]),
  toll: synthesise(
    [50, 62, 65, 69.2, 74].map((pitch, i) => ({ wave: 'sine', pitch, length: 1.1 - i * 0.15, volume: 0.12 })),
  ),
  thunder: synthesise([{ wave: 'noise', pitch: 96, slideTo: 28, length: 0.45, volume: 0.24 }]),
  blip: synthesise([{ wave: 'square', pitch: 79, length: 0.05, volume: 0.16 }]),
  fanfare: synthesise(line('square', [69, 74, 78, 81, 86], 0.07, 0.3, 0.2)),
  knell: synthesise(line('triangle', [62, 58, 55, 49], 0.3, 0.9, 0.35)),
  night: song(MELODY, CHORDS, 0.19, true),
};
