import { times } from '../showcase/paint.js';
import { type Note, synthesise } from '../synth.js';

/** Three beats to a bar. A bar is its chord's root and third, and then its tune, in which 0 is a rest. */
function waltz(bars: readonly (readonly number[])[], beat: number): Buffer {
  const notes = bars.flatMap(([root, third, ...tune], bar): Note[] => {
    const at = (beats: number): number => (bar * 3 + beats) * beat;
    const chord = [1, 2].flatMap((beats) =>
      [12 + third, 19].map(
        (up): Note => ({ wave: 'triangle', pitch: root + up, start: at(beats), length: beat, volume: 0.035 }),
      ),
    );
    const melody = tune.map(
      (pitch, i): Note => ({ wave: 'sine', pitch, start: at(i), length: beat * 3.5, volume: 0.13 }),
    );
    return [
      { wave: 'triangle', pitch: root, start: at(0), length: beat * 3, volume: 0.13 },
      ...chord,
      ...melody.filter(({ pitch }) => pitch > 0),
    ];
  });
  return synthesise(notes, bars.length * 3 * beat);
}

export const sounds = {
  chime: synthesise([79, 76, 72].map((pitch, i) => ({ wave: 'sine', pitch, start: i * 0.28, length: 1, volume: 0.2 }))),
  croak: synthesise([
    { wave: 'square', pitch: 57, slideTo: 49, length: 0.3, volume: 0.25 },
    { wave: 'noise', pitch: 70, slideTo: 58, length: 0.3, volume: 0.15 },
  ]),
  lamp: synthesise([{ wave: 'noise', pitch: 48, slideTo: 76, length: 0.35, volume: 0.12 }]),
  whistle: synthesise(
    [0, 0.45].flatMap((start) =>
      [74, 78].map((pitch): Note => ({ wave: 'triangle', pitch, start, length: 0.5 + start, volume: 0.13 })),
    ),
  ),
  wheels: synthesise(
    times(20, (i) => ({
      wave: 'noise',
      pitch: 44 + (i % 2) * 5,
      start: (i >> 1) * 0.38 + (i % 2) * 0.11,
      length: 0.2,
      volume: 0.2 * Math.sin(((i + 1) / 21) * Math.PI),
    })),
  ),
  stamp: synthesise([{ wave: 'sine', pitch: 52, slideTo: 30, length: 0.18, volume: 0.7 }]),
  clank: synthesise([
    { wave: 'noise', pitch: 60, slideTo: 80, length: 0.15, volume: 0.2 },
    ...[55, 68, 73].map((pitch): Note => ({ wave: 'square', pitch, start: 0.14, length: 0.4, volume: 0.12 })),
  ]),
  rain: synthesise(
    times(40, (i) => ({ wave: 'noise', pitch: 92 + ((i * 7) % 13), start: i * 0.05, length: 0.7, volume: 0.014 })),
    2,
  ),
  ebb: waltz(
    [
      [45, 3, 76, 0, 72],
      [41, 4, 69, 0, 72],
      [48, 4, 76, 79, 76],
      [43, 4, 74, 0, 0],
      [45, 3, 72, 0, 76],
      [50, 3, 77, 76, 74],
      [40, 4, 71, 0, 68],
      [40, 4, 71, 0, 0],
      [41, 4, 69, 72, 77],
      [48, 4, 76, 0, 72],
      [50, 3, 74, 0, 69],
      [40, 4, 71, 0, 0],
    ],
    0.52,
  ),
  // The same tune, which now gets to its last note.
  flood: waltz(
    [
      [48, 4, 76, 0, 72],
      [41, 4, 69, 0, 72],
      [48, 4, 76, 79, 84],
      [43, 4, 83, 0, 79],
      [41, 4, 81, 79, 77],
      [48, 4, 76, 0, 79],
      [43, 4, 77, 76, 74],
      [48, 4, 72, 0, 0],
    ],
    0.42,
  ),
};
