import { type Note, synthesise } from '../synth.js';

/** One pitch to a beat. A pitch of 0 is a rest. */
export function line(
  wave: Note['wave'],
  pitches: readonly number[],
  beat: number,
  length: number,
  volume: number,
): Note[] {
  return pitches.map((pitch, i) => ({ wave, pitch, start: i * beat, length, volume })).filter(({ pitch }) => pitch > 0);
}

/** Eight beats to a chord, which is its root and its third in semitones: 3 for minor and 4 for major. */
export function song(
  melody: readonly number[],
  chords: readonly (readonly number[])[],
  beat: number,
  drums = false,
): Buffer {
  const broken = chords.flatMap(([root, third]) =>
    [0, 7, 12, 12 + third, 19, 12 + third, 12, 7].map((up) => root + up),
  );
  const bass = chords.flatMap(([root]) =>
    drums ? [root, root, 0, root, root, 0, root, root + 7] : [root, 0, 0, 0, 0, 0, 0, 0],
  );
  const hits = drums
    ? broken.map(
        (_, i): Note =>
          i % 4 === 0
            ? { wave: 'sine', pitch: 52, slideTo: 24, start: i * beat, length: 0.16, volume: 0.4 }
            : {
                wave: 'noise',
                pitch: i % 4 === 2 ? 80 : 108,
                start: i * beat,
                length: i % 4 === 2 ? 0.11 : 0.03,
                volume: 0.09,
              },
      )
    : [];
  const notes = [
    ...line(drums ? 'square' : 'sine', melody, beat, beat * (drums ? 2.2 : 4), drums ? 0.14 : 0.17),
    ...line('triangle', broken, beat, beat * 2.5, 0.07),
    ...line(
      'triangle',
      bass.map((pitch) => pitch && pitch - 12),
      beat,
      beat * (drums ? 1.3 : 9),
      0.2,
    ),
    ...hits,
  ];
  return synthesise(notes, broken.length * beat);
}

export const sounds = {
  swing: synthesise([{ wave: 'noise', pitch: 100, slideTo: 68, length: 0.13, volume: 0.17 }]),
  roll: synthesise([{ wave: 'noise', pitch: 52, slideTo: 74, length: 0.24, volume: 0.13 }]),
  strike: synthesise([
    { wave: 'noise', pitch: 84, slideTo: 50, length: 0.1 },
    { wave: 'triangle', pitch: 60, slideTo: 33, length: 0.15, volume: 0.5 },
  ]),
  hurt: synthesise([
    { wave: 'square', pitch: 67, slideTo: 40, length: 0.3, volume: 0.4 },
    { wave: 'noise', pitch: 66, length: 0.12 },
  ]),
  warn: synthesise(line('square', [76, 82], 0.06, 0.09, 0.12)),
  spell: synthesise([{ wave: 'sine', pitch: 90, slideTo: 62, length: 0.25, volume: 0.2 }]),
  pop: synthesise([
    { wave: 'noise', pitch: 76, slideTo: 40, length: 0.25, volume: 0.22 },
    { wave: 'sine', pitch: 55, slideTo: 84, length: 0.12 },
  ]),
  quake: synthesise([
    { wave: 'noise', pitch: 46, slideTo: 18, length: 0.8, volume: 0.45 },
    { wave: 'sine', pitch: 45, slideTo: 22, length: 0.5, volume: 0.6 },
  ]),
  blip: synthesise(line('triangle', [81, 88], 0.05, 0.16, 0.2)),
  kindle: synthesise(line('sine', [69, 73, 76, 81, 85, 88], 0.07, 0.7, 0.17)),
  lament: synthesise(line('triangle', [69, 65, 62, 57], 0.26, 0.9, 0.28)),
  wander: song(
    [74, 0, 0, 77, 81, 0, 79, 77, 77, 0, 0, 74, 70, 0, 74, 0, 72, 0, 77, 0, 81, 0, 84, 81, 79, 0, 0, 76, 72, 0, 76, 0],
    [
      [50, 3],
      [46, 4],
      [53, 4],
      [48, 4],
    ],
    0.3,
  ),
  battle: song(
    [
      74, 0, 74, 77, 0, 74, 81, 0, 82, 0, 81, 77, 0, 74, 77, 0, 79, 0, 79, 82, 0, 79, 86, 0, 85, 0, 81, 76, 0, 73, 76,
      0,
    ],
    [
      [50, 3],
      [46, 4],
      [55, 3],
      [45, 4],
    ],
    0.17,
    true,
  ),
  sunrise: song(
    [74, 0, 78, 81, 86, 0, 0, 81, 83, 0, 79, 83, 86, 0, 83, 0, 85, 0, 81, 76, 81, 0, 85, 0, 86, 0, 0, 81, 78, 0, 0, 0],
    [
      [50, 4],
      [55, 4],
      [45, 4],
      [50, 4],
    ],
    0.22,
  ),
};
